const [, ...values] = require("node:fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
console.log(Math.max(...values));
