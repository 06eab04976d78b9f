// Finds what Safari 16.0 lacks in the pages' scripts and styles, by MDN's tables. No browser that
// the tests run is that old. Scripts are read through TypeScript, so it misses a member of a value
// whose type is unknown.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { relative } from "node:path";
import * as css from "css-tree";
import ts from "typescript";
import { readProgram } from "./program.js";

const OLDEST = 16;
const PAGES = ["core", "service"];
/** @type {any} */
const MDN = createRequire(import.meta.url)("@mdn/browser-compat-data");
// A phone has no pointer to shape and no handle to drag, and loses nothing without them.
const HARMLESS = ["cursor", "resize"];

/** @param {any} feature an entry of MDN's, if it has one */
function isLacking(feature) {
  const support = feature?.__compat?.support;
  /** @param {any} entry */
  const isUsable = ({ version_added: since, version_removed, prefix, alternative_name, flags }) =>
    since && parseFloat(since.replace("≤", "")) <= OLDEST && !(prefix || alternative_name || flags) &&
    !(parseFloat(version_removed) <= OLDEST);
  return support && ![support.safari, support.safari_ios].every((it) => [it].flat().some(isUsable));
}

/** MDN's entry for a name that one of TypeScript's libraries declares. @param {ts.Symbol} symbol */
function builtIn({ name, declarations = [] }) {
  const declared = declarations.find((it) => /\blib\.[\w.]+\.d\.ts$/.test(it.getSourceFile().fileName));
  if (!declared) return null;
  const tables = { ...MDN.api, ...MDN.javascript.builtins };
  if (ts.isSourceFile(declared.parent) || ts.isVariableDeclaration(declared)) {
    return MDN.api[name] ?? MDN.api.Window[name] ?? MDN.javascript.builtins[name];
  }
  /** @type {any} */
  const owner = ts.findAncestor(declared.parent, (node) => "name" in node);
  const entry = tables[owner?.name.text.replace(/Constructor$|^Readonly|(?<=Iterator)Object$/, "")];
  return entry?.[name] ?? entry?.[`${name}_static`] ?? (entry ? null : MDN.api.Element[name]);
}

/** @param {ts.Program} program @param {ts.SourceFile} file */
function scriptFaults(program, file) {
  /** @type {[number, string][]} */
  const faults = [];
  const checker = program.getTypeChecker();
  /** @param {ts.Node} node */
  function visit(node) {
    const symbol = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
    const isNewSyntax =
      ts.isClassStaticBlockDeclaration(node) ||
      ts.isImportAttributes(node) ||
      (ts.isRegularExpressionLiteral(node) && /\(\?<[=!]|\/\w*v\w*$/.test(node.text));
    if (isNewSyntax || (symbol && isLacking(builtIn(symbol)))) {
      faults.push([file.getLineAndCharacterOfPosition(node.getStart()).line + 1, node.getText()]);
    }
    ts.forEachChild(node, visit);
  }
  visit(file);
  return faults;
}

/** @param {string} source */
function styleFaults(source) {
  /** @type {[number, string][]} */
  const faults = [];
  const { properties, selectors, types, "at-rules": rules } = MDN.css;
  css.walk(css.parse(source, { positions: true, parseCustomProperty: true }), function (node) {
    const property = this.declaration?.property ?? "";
    const name = node.type === "Declaration" ? node.property : "name" in node ? `${node.name}` : "";
    const isPrefixedToo = source.includes(`-webkit-${property}:`);
    const feature = {
      Declaration: properties[name],
      Identifier: properties[property]?.[name],
      Function: types[name] ?? types.color[name] ?? types.image[name],
      Atrule: rules[name],
      PseudoClassSelector: selectors[name],
      PseudoElementSelector: selectors[name],
      NestingSelector: selectors.nesting,
      FeatureRange: rules.media.range_syntax,
      Dimension: "unit" in node && types.length[node.unit],
    }[/** @type {string} */ (node.type)];
    const isExcused = HARMLESS.includes(property || name) || source.includes(`-webkit-${name}:`);
    if (isLacking(feature) && !isExcused && !isPrefixedToo) {
      faults.push([node.loc?.start.line ?? 0, name || css.generate(node)]);
    }
  });
  return faults;
}

const program = readProgram();
for (const path of PAGES.flatMap((folder) => ts.sys.readDirectory(folder, [".js", ".css"]))) {
  const script = program.getSourceFile(path);
  const faults = script ? scriptFaults(program, script) : styleFaults(readFileSync(path, "utf8"));
  for (const [line, name] of faults) {
    console.log(`${relative("", path)}:${line}: Safari ${OLDEST} lacks ${name}`);
    process.exitCode = 1;
  }
}
