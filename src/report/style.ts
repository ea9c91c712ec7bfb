// The tiers' colours are from the Okabe-Ito palette, which people with any common colour blindness can tell apart.
export const STYLE = `
:root { color-scheme: light dark; --page: #fff; --ink: #1c2128; --quiet: #59636e; --line: #d8dee4; --raised: #f4f6f8; --link: #0b5cc4; --bad: #b42318; }
@media (prefers-color-scheme: dark) {
  :root { --page: #12161c; --ink: #e6edf3; --quiet: #9aa5b1; --line: #30363d; --raised: #1c222b; --link: #6cb0ff; --bad: #ff8b7e; }
}
.task { background: #e69f00; } .governance { background: #cc79a7; } .source { background: #0072b2; }
.decision { background: #009e73; } .knowledge { background: #56b4e9; } .history { background: #8b949e; }
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 1500px; padding: 24px; background: var(--page); color: var(--ink); font: 14px/1.45 system-ui, sans-serif; }
h1 { margin: 0; font-size: 22px; } h2, h3 { margin: 20px 0 8px; font-size: 15px; } header p { margin: 2px 0 0; }
.quiet { color: var(--quiet); } .bad { color: var(--bad); } .number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
button, input { padding: 6px 12px; border: 1px solid var(--line); border-radius: 6px; background: var(--raised); color: inherit; font: inherit; }
button { cursor: pointer; } button:disabled { opacity: .45; cursor: default; }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
#filters { display: grid; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); gap: 12px; margin: 20px 0 4px; }
#filters button { padding: 12px 16px; text-align: left; } #filters strong { display: block; font-size: 26px; }
#filters [aria-pressed=true] { border-color: var(--link); box-shadow: inset 0 0 0 1px var(--link); }
.columns { display: grid; grid-template-columns: minmax(0, 1fr) 320px; gap: 32px; } section { overflow-x: auto; padding: 0 4px; }
@media (max-width: 1000px) { .columns { grid-template-columns: minmax(0, 1fr); } }
.toolbar { display: flex; flex-wrap: wrap; gap: 12px; align-items: center; justify-content: space-between; margin: 16px 0 8px; }
#search { width: 280px; } #legend { display: flex; flex-wrap: wrap; gap: 12px; margin: 0; padding: 0; list-style: none; }
.swatch { display: inline-block; width: 10px; height: 10px; margin-right: 5px; border-radius: 2px; }
table { width: 100%; border-collapse: collapse; } th, td { padding: 6px 8px; border-bottom: 1px solid var(--line); text-align: left; }
td { overflow-wrap: anywhere; } tbody tr:hover { background: var(--raised); } .tight { white-space: nowrap; }
th button, td button { padding: 0; border: 0; background: none; text-align: left; } th button { white-space: nowrap; }
td button { max-width: 220px; overflow: hidden; color: var(--link); text-overflow: ellipsis; white-space: nowrap; vertical-align: bottom; }
[aria-sort=ascending] button::after { content: " ↑"; } [aria-sort=descending] button::after { content: " ↓"; }
.bar { display: flex; width: 220px; height: 12px; overflow: hidden; border-radius: 3px; background: var(--line); }
nav { display: flex; gap: 8px; align-items: center; margin: 12px 0; } #count { flex: 1; }
.files { margin: 0; padding: 0; list-style: none; }
.files li { display: flex; gap: 12px; justify-content: space-between; padding: 4px 0; border-bottom: 1px solid var(--line); overflow-wrap: anywhere; }
dialog { width: min(1200px, 94vw); padding: 0 24px 24px; border: 1px solid var(--line); border-radius: 10px; background: var(--page); color: inherit; }
dialog::backdrop { background: #0009; } dialog .bar { width: 100%; }
dialog form { position: sticky; top: 0; display: flex; gap: 16px; align-items: center; justify-content: space-between; padding: 16px 0 8px; background: var(--page); }
#heading { margin: 0; font-size: 18px; overflow-wrap: anywhere; }
`;
