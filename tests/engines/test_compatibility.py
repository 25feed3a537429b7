"""Our scripts and styles against the oldest browsers that we support, by MDN's data."""

import json
import shutil
import subprocess

import pytest

from tests.engines.tools import ROOT, once, run

BROWSERS = ["safari 15.4", "ios_saf 15.4", "chrome 100", "firefox 115"]
TOOLS = [
    "@mdn/browser-compat-data@6",
    "eslint@9",
    "eslint-plugin-compat@7",
    "eslint-plugin-es-x@9",
    "stylelint@17",
    "stylelint-browser-compat@1.0.0-beta.180",
]
STOOD_IN_FOR = ["selectors.has", "at-rules.container", "properties.container-type"]  # by server/older.js
STOOD_IN_FOR += ["types.length.container_query_length_units"]
HARMLESS = [
    "properties.outline",  # Safari's has square corners
    "properties.accent-color",  # Safari does not adjust a tick's contrast
    "properties.paint-order",  # Chrome has it for SVG, where we use it
    "properties.text-size-adjust",  # only phones and tablets need it
    "properties.math-style",
    "properties.overflow-anchor",  # we turn off what Safari does not do
]
ESLINT = f"""
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";
import {{ createRequire }} from "node:module";

// The plugin misses static methods and those of elements. A name is refused if no old interface has a member so called.
const {{ api, javascript }} = createRequire(import.meta.url)("@mdn/browser-compat-data");
const oldest = {json.dumps(BROWSERS)}.map((browser) => browser.replace("ios_saf", "safari_ios").split(" "));
const isOld = ({{ __compat }}) => oldest.every(([browser, version]) => [__compat?.support[browser] ?? []].flat()
  .some(({{ version_added }}) => parseFloat(`${{version_added}}`.replace("≤", "")) <= version));
const members = Object.entries({{ ...api, ...javascript.builtins }})
  .flatMap(([owner, all]) => Object.entries(all).map(([name, data]) => ({{ owner, name, old: isOld(data) }})));
const old = new Set(members.filter((one) => one.old).map((one) => one.name));
const tooNew = members.filter((one) => !one.old).flatMap(({{ owner, name }}) =>
  name.endsWith("_static") ? [{{ object: owner, property: name.replace("_static", "") }}]
  : /^(Document|(HTML\\w*)?Element)$/.test(owner) && /[A-Z]/.test(name) && !old.has(name)
    ? [{{ property: name }}] : []);

export default [
  compat.configs["flat/recommended"],
  es.configs["flat/restrict-to-es2022"],
  {{
    settings: {{ browsers: {json.dumps(BROWSERS)}, lintAllEsApis: true, polyfills: ["MathMLElement"],
      "es-x": {{ aggressive: true }} }},
    rules: {{
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      "no-restricted-properties": ["error", ...new Map(tooNew.map((one) => [JSON.stringify(one), one])).values()],
      "no-restricted-syntax": ["error", "[callee.property.name=/^(query|matches|closest)/] > [value=/:has/]"],
    }},
  }},
  // An array's methods, which it takes for an iterator's or a set's.
  {{ rules: Object.fromEntries(Object.keys(es.rules).filter((name) => /no-iterator-prototype/.test(name))
      .map((name) => [`es-x/${{name}}`, "off"])) }},
];
"""


@pytest.fixture
def complaints(tmp_path):
    def install(folder):
        folder.mkdir(parents=True)
        run("npm", "install", "--prefix", folder, "--ignore-scripts", *TOOLS)

    (tmp_path / "node_modules").symlink_to(once("linters", install) / "node_modules")
    (tmp_path / "eslint.config.mjs").write_text(ESLINT, encoding="utf-8")
    rule = [True, {"browserslist": BROWSERS, "allow": {"features": STOOD_IN_FOR + HARMLESS}}]
    rules = {"plugin/browser-compat": rule, "max-nesting-depth": [0, {"ignoreAtRules": ["keyframes"]}]}
    stylelint = {"plugins": ["stylelint-browser-compat"], "rules": rules}
    (tmp_path / ".stylelintrc.json").write_text(json.dumps(stylelint), encoding="utf-8")

    def check():
        commands = ["eslint", "**/*.js"], ["stylelint", "**/*.css", "--formatter", "unix"]
        options = {"cwd": tmp_path, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        results = [subprocess.run([f"node_modules/.bin/{tool}", *rest], **options) for tool, *rest in commands]
        return "".join(result.stdout for result in results if result.returncode)

    return check


def test_our_scripts_and_styles_use_nothing_newer(complaints, tmp_path):
    for folder in ("cardlib", "notebooks"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    assert not (said := complaints()), said


def test_the_check_sees_what_is_too_new(complaints, tmp_path):
    script = "AbortSignal.any([]); [].toSorted(); /(?<=a)b/; document.querySelector('a:has(b)').checkVisibility();"
    (tmp_path / "new.js").write_text(script, encoding="utf-8")
    (tmp_path / "new.css").write_text("a { rotate: 5deg; height: 1dvh; & b { top: 0 } }", encoding="utf-8")
    said = complaints()
    assert all(
        name in said
        for name in ("AbortSignal.any", "toSorted", "lookbehind", ":has", "rotate", "dvh", "nesting", "checkVisibility")
    ), said
