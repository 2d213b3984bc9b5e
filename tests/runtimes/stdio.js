import { stdin } from "node:process";
import { json } from "node:stream/consumers";
import { exercise } from "./program.js";

console.log(JSON.stringify(await exercise(await json(stdin))));
