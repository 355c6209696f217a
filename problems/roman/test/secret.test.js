import assert from "node:assert/strict";
import { test } from "node:test";
import { roman } from "../src/roman.js";

test("the least", () => assert.equal(roman(1), "I"));
test("subtracts ten", () => assert.equal(roman(49), "XLIX"));
test("subtracts a hundred", () => assert.equal(roman(1400), "MCD"));
test("the greatest", () => assert.equal(roman(3999), "MMMCMXCIX"));
