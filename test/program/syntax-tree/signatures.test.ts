import { expect, test } from "vitest";
import { BUILT_IN } from "../../../src/program/languages.js";
import { signaturesIn } from "../../../src/program/syntax-tree/signatures.js";

test.each([
  [
    "cpp",
    { "Car.h": "class Car { void go(int); };", "Car.cpp": '#include "Car.h"\nvoid Car::go(int by) {}' },
  ],
  ["cpp", { "car.cpp": "struct Car { void go(int by) {} };" }],
  ["javascript", { "car.js": "class Car { go(by) {} }" }],
])("a method belongs to its class, wherever it is defined: %s %j", async (language, texts) => {
  const files = Object.entries(texts).map(([path, text]) => ({ path, bytes: Buffer.from(text) }));
  expect(await signaturesIn(BUILT_IN[language].grammar, files)).toMatchObject([
    { name: "Car.go", parameters: [{ name: "by" }] },
  ]);
});
