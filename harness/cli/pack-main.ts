#!/usr/bin/env node
// A pack has one bundle. It is the command, and also what the judge's worker thread runs.
import { isMainThread } from "node:worker_threads";

await (isMainThread ? import("./pack-commands.js") : import("../runner/worker/main.js"));
