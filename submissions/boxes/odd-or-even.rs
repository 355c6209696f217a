// Mistake: taking all the odd or all the even positions is one strategy, and not always the best.
use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    for _ in 0..numbers.next().unwrap() {
        let n = numbers.next().unwrap();
        let mut odd_lead = 0;
        for i in 0..n {
            let value = numbers.next().unwrap();
            odd_lead += if i % 2 == 0 { value } else { -value };
        }
        // From an odd row, the first player can only have the odd positions.
        println!("{}", if n % 2 == 0 { odd_lead.abs() } else { odd_lead });
    }
}
