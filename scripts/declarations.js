// Reads the built declarations, and prints them in a form that does not depend on how they were chunked.
import ts from "typescript";

const { NoTruncation, InTypeAlias, UseAliasDefinedOutsideCurrentScope } = ts.NodeBuilderFlags;

const statementOf = (node) => (ts.isVariableDeclaration(node) ? node.parent.parent : node);
const hasTypeof = (node) => ts.isTypeQueryNode(node) || ts.forEachChild(node, hasTypeof);
/** A type such as `(typeof TABLE)[number]`. It is printed resolved, since the table is not part of the API. */
const isDerived = (node) => ts.isTypeAliasDeclaration(node) && !node.typeParameters && hasTypeof(node);
/** Removes the `_$` that the bundler puts before generated names, and the `$1` that it adds to clashing ones. */
const unmarked = (text) => text.replace(/\b_\$|\$\d+\b/g, "");

export function readDeclarations(files) {
  const program = ts.createProgram(files, { module: ts.ModuleKind.NodeNext, strict: true, types: [] });
  const checker = program.getTypeChecker();

  const resolved = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);

  function isOurs(node) {
    const file = statementOf(node).parent;
    return file && ts.isSourceFile(file) && !file.fileName.includes("/node_modules/");
  }

  function* mentionedIn(node, derived = isDerived(node)) {
    if (derived && ts.isTypeQueryNode(node)) return;
    const symbol = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
    if (symbol && resolved(symbol).declarations?.some(isOurs)) yield resolved(symbol);
    for (const child of node.getChildren()) yield* mentionedIn(child, derived);
  }

  function print(node, file) {
    // The members of an inferred union come in whatever order the compiler met them.
    const substituteNode = (_hint, each) => {
      if (!ts.isUnionTypeNode(each)) return each;
      const members = each.types.map((member) => [print(member, file).replace(/^(null|undefined)$/, "~$1"), member]);
      return ts.factory.createUnionTypeNode(members.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, member]) => member));
    };
    const printer = ts.createPrinter({ removeComments: true }, { substituteNode });
    return unmarked(printer.printNode(ts.EmitHint.Unspecified, node, file));
  }

  function printDeclaration(node) {
    const file = node.getSourceFile();
    if (!isDerived(node)) return print(statementOf(node), file).replace(/^declare /, "");
    const flags = NoTruncation | InTypeAlias | UseAliasDefinedOutsideCurrentScope;
    const type = checker.typeToTypeNode(checker.getTypeAtLocation(node), undefined, flags);
    return `type ${unmarked(node.name.text)} = ${print(type, file)};`;
  }

  return {
    /** Each exported name with its symbol, or undefined if the file is missing. */
    exportsOf(file) {
      const source = program.getSourceFile(file);
      const members = source && checker.getExportsOfModule(checker.getSymbolAtLocation(source));
      return members && new Map(members.map((member) => [member.name, resolved(member)]));
    },
    /** The other declarations of ours that these refer to, directly or not. */
    partsOf(symbols) {
      // A set's iterator also visits what is added on the way.
      const reached = new Set(symbols);
      for (const { declarations } of reached) {
        for (const node of declarations.filter(isOurs)) for (const part of mentionedIn(node)) reached.add(part);
      }
      return [...reached].filter((symbol) => !symbols.has(symbol));
    },
    /** Sorted by name. */
    sourceOf(symbols) {
      const named = symbols.map(({ name, declarations }) => [unmarked(name), ...declarations.map(printDeclaration)]);
      return named
        .sort((a, b) => (a.join(" ") < b.join(" ") ? -1 : 1))
        .map(([, ...printed]) => printed.join("\n"))
        .join("\n\n");
    },
  };
}
