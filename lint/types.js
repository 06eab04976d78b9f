// `tsc --checkJs`, without the unchecked files. The command itself cannot leave out a file that a
// checked one imports.

import { relative } from "node:path";
import ts from "typescript";
import { readProgram } from "./program.js";
import { UNCHECKED } from "./unchecked.js";

const program = readProgram();
const checked = program.getRootFileNames().filter((name) => !UNCHECKED.includes(relative("", name)));
const errors = ts.sortAndDeduplicateDiagnostics(
  checked.flatMap((name) => ts.getPreEmitDiagnostics(program, program.getSourceFile(name))),
);
const host = ts.createCompilerHost(program.getCompilerOptions());
process.stdout.write(ts.formatDiagnostics(errors, host));
process.exitCode = errors.length ? 1 : 0;
