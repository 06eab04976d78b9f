import ts from "typescript";

/** Every source file that tsconfig.json takes in, as TypeScript understands it. */
export function readProgram() {
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());
  return ts.createProgram(fileNames, options);
}
