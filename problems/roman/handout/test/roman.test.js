import assert from "node:assert/strict";
import { test } from "node:test";
import { roman } from "../src/roman.js";

test("adds letters", () => assert.equal(roman(27), "XXVII"));
test("subtracts one", () => assert.equal(roman(14), "XIV"));
