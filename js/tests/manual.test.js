/** The `js` blocks of the README and the manual, run as they are written. A comment `// => value` is checked. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const cwd = new URL("../..", import.meta.url);
const CHECKED_LINE = /^(?:const (\w+) = )?(.+); \/\/ => (.+)$/gm;

for (const page of ["README.md", "docs/javascript.md"]) {
  test(page, () => {
    const blocks = [...readFileSync(new URL(page, cwd), "utf8").matchAll(/^```js\r?\n(.*?)^```/gms)];
    const code = blocks.map(([, block]) => block).join("");
    const checked = code.replace(CHECKED_LINE, (line, name, value, expected) =>
      name ? `${line}\nsame(${name}, ${expected});` : `same(${value}, ${expected});`,
    );
    assert.ok(checked.includes("same("));
    const input = `import { deepStrictEqual as same } from "node:assert";\n${checked}`;
    execFileSync(process.execPath, ["--input-type=module"], { input, cwd, stdio: "pipe" });
  });
}
