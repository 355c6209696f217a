import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

const STYLES = ["base.css", "overview.css", "evidence.css", "grid.css", "drawer.css", "print.css"];

/** The page's style, its script (see scripts/bundle-page.mjs), and a policy under which nothing else loads. */
export function pageAssets(page: "page" | "served" | "broken" = "page"): {
  style: string;
  script: string;
  policy: string;
} {
  const read = (path: string): string => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");
  const script = read(`dist/${page}.js`);
  const hash = createHash("sha256").update(script).digest("base64");
  const policy = `default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'`;
  const styles = page === "page" ? STYLES : [...STYLES, "served.css"];
  return { style: styles.map((name) => read(`assets/report/${name}`)).join("\n"), script, policy };
}
