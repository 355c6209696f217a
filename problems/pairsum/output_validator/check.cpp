// Called as: check input answer feedback_dir/ < output. Exits with 42 to accept and 43 to reject.
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

static std::string feedbackDir;

[[noreturn]] static void reject(const std::string &why) {
  std::ofstream(feedbackDir + "judgemessage.txt") << why << '\n';
  std::exit(43);
}

static int position(const std::string &word, int n) {
  bool digits = !word.empty() && word.size() <= 9 && word.find_first_not_of("0123456789") == std::string::npos;
  int value = digits ? std::stoi(word) : 0;
  if (value < 1 || value > n) reject("expected two positions from 1 to " + std::to_string(n) + ", or none");
  return value;
}

int main(int, char **argv) {
  std::ifstream input(argv[1]), answer(argv[2]);
  feedbackDir = argv[3];
  int n, target;
  input >> n >> target;
  std::vector<int> a(n + 1);
  for (int i = 1; i <= n; i++) input >> a[i];
  std::string expected, first, second, extra;
  answer >> expected;

  std::cin >> first;
  if (first == "none") {
    if (expected != "none") reject("printed none, but there is a pair");
  } else {
    std::cin >> second;
    int i = position(first, n), j = position(second, n);
    if (i == j) reject("used position " + first + " twice");
    if (a[i] + a[j] != target)
      reject("the pair adds up to " + std::to_string(a[i] + a[j]) + ", not " + std::to_string(target));
    if (expected == "none") {
      std::cerr << "the submission found a pair that the answer missed\n";
      return 1;
    }
  }
  if (std::cin >> extra) reject("printed more after the answer");
  return 42;
}
