// Lists the classes that Java sources declare.
import { type SourceFile, textOf } from "../../source.js";
import { childrenOf, readSyntaxTree, type SyntaxNode } from "../../syntax-tree/parse.js";

/** A class, interface, enum or record of a submission. */
export interface DeclaredType {
  name: string;
  /** With the types around it and its package: "lab.Main.Node". */
  qualified: string;
  methods: { name: string; isStatic: boolean; isVoid: boolean }[];
  /** The class that it extends, without type arguments. */
  parent: string | null;
  file: SourceFile;
  /** The top-level type that it lies in; null for that one itself. */
  outer: DeclaredType | null;
  /** Indexes in the file's text: where an import can go, and the type's closing brace. */
  importsAt: number;
  endsAt: number;
}

export const GRAMMAR = { name: "java" } as const;

/** The types that these sources declare, but for local and anonymous ones. */
export async function declaredTypes(files: readonly SourceFile[]): Promise<DeclaredType[]> {
  const types: DeclaredType[] = [];
  for (const file of files) {
    await readSyntaxTree(GRAMMAR, textOf(file), (root) => {
      const header = childrenOf(root).find(({ type }) => type === "package_declaration");
      const prefix = childrenOf(header).find(({ type }) => type.endsWith("identifier"))?.text;
      const add = (node: SyntaxNode, prefix: string | undefined, outer: DeclaredType | null): void => {
        if (!/^(class|interface|enum|record)_declaration$/.test(node.type)) return;
        const name = node.childForFieldName("name")?.text ?? "";
        const members = childrenOf(node.childForFieldName("body")).flatMap((member) =>
          member.type === "enum_body_declarations" ? childrenOf(member) : member,
        );
        const qualified = prefix ? `${prefix}.${name}` : name;
        const methods = members.filter(({ type }) => type === "method_declaration").map(methodOf);
        const places = { importsAt: header?.endIndex ?? 0, endsAt: node.endIndex - 1 };
        const parent = childrenOf(node.childForFieldName("superclass"))[0]?.text.replace(/<.*/s, "") ?? null;
        const type = { name, qualified, methods, parent, file, outer, ...places };
        types.push(type);
        for (const member of members) add(member, qualified, outer ?? type);
      };
      for (const node of childrenOf(root)) add(node, prefix, null);
    });
  }
  return types;
}

function methodOf(node: SyntaxNode): DeclaredType["methods"][number] {
  const modifiers = childrenOf(node).find(({ type }) => type === "modifiers");
  return {
    name: node.childForFieldName("name")?.text ?? "",
    isStatic: modifiers?.children.some((word) => word?.type === "static") ?? false,
    isVoid: node.childForFieldName("type")?.type === "void_type",
  };
}
