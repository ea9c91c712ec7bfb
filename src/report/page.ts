import { readFileSync } from 'node:fs';
import { packagePath } from '../system/build.js';
import { REPORT_SIGNATURE } from '../system/signatures.js';
import type { ReportData } from './shape.js';

/** A page that is served may fetch a pack from beside itself, and nothing else. */
const NO_NETWORK = "default-src 'none'; connect-src 'self'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/** The build makes these from `browser/`. */
const asset = (name: string) => readFileSync(packagePath(`dist/assets/${name}`), 'utf8');

const sortable = (key: string, label: string) =>
  `<th scope="col" class="${key}"><button type="button" data-sort="${key}">${label}</button></th>`;

/** No text from the repository is ever markup: it is JSON without a `<`, and the script sets it only as text. */
export function pageOf(data: ReportData, packs: Map<number, string>): string {
  return `${REPORT_SIGNATURE}
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${NO_NETWORK}">
<title>devcontext report</title>
<style>${asset('report.css')}</style>
</head>
<body>
<header><h1></h1><p id="about" class="quiet"></p></header>
<noscript>This page needs JavaScript.</noscript>
<main>
<section id="warnings" class="notice" aria-label="Warnings" hidden></section>
<div class="morning">
<section id="plan" aria-label="The plan"></section>
<section id="findings" aria-label="Findings"></section>
<section id="shared" aria-label="Files that issues share"></section>
</div>
<h2 class="part">All issues and their packs</h2>
<div id="filters" role="group" aria-label="Which issues to list"></div>
<p id="meaning" class="quiet"></p>
<div class="columns">
<aside>
  <details id="terms"><summary>What the terms mean</summary><dl></dl></details>
  <details id="files"><summary>Files selected and dropped most</summary><div>
    <section><h2>Selected most</h2><p class="quiet">In the pack, whole or in part.</p><ol id="selected"></ol></section>
    <section><h2>Dropped most</h2><p class="quiet">Relevant, but no part fitted the budget.</p><ol id="dropped"></ol></section>
  </div></details>
</aside>
<section id="list" aria-label="Issues">
  <div class="toolbar">
    <input id="search" type="search" autocomplete="off" placeholder="Search ids, titles and paths ( / )" aria-label="Search ids, titles and paths">
    <select id="label" autocomplete="off" aria-label="Label"></select>
    <button id="clear" type="button">Clear filters</button>
  </div>
  <p id="scope" hidden></p>
  <ul id="legend" class="legend" aria-label="Tiers"></ul>
  <table id="issues">
    <thead><tr>${sortable('id', 'Issue')}${sortable('title', 'Title')}${sortable('problems', 'Problems')}${sortable('spend', 'Spend by tier')}${sortable('used', 'Tokens')}</tr></thead>
    <tbody></tbody>
  </table>
  <nav aria-label="Pages"><span id="count" role="status" class="quiet"></span><button type="button" id="previous">Previous</button><button type="button" id="next">Next</button></nav>
</section>
</div>
</main>
<dialog aria-labelledby="heading"><div class="top"><h2 id="heading"></h2><button type="button" id="close">Close</button></div><div id="details"></div></dialog>
<script id="data" type="application/json">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
${Array.from(packs, ([at, pack]) => `<template id="pack-${at}">${pack}</template>\n`).join('')}<script>${asset('report.js')}</script>
</body>
</html>
`;
}
