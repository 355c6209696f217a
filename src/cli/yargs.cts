// yargs' ES module build breaks help text in the middle of words, so this takes the other one.
import yargs = require("yargs/yargs");

export = yargs;
