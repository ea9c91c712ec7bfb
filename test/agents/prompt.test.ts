import { expect, test } from 'vitest';
import { issuesInPrompt, kindOfPrompt } from '../../src/agents/prompt.js';
import { issuesInBranch } from '../../src/text/branch-names.js';

test.each([
  ['Fix #42.', { name: '42' }],
  ['(#42)', { name: '42' }],
  ['take SHOP-2, please', { name: 'SHOP-2' }],
  ['Work on bd-a1b2.3', { name: 'bd-a1b2.3' }],
  ['issue 42', { name: '42' }],
  ['work on 42', { name: '42' }],
  ['Fixes GH#42', { name: '42' }],
  ['Do task 4.1 now', { name: '4.1' }],
  ['See #7 too. <issue_number>42</issue_number>', { name: '42' }],
  ['https://example.org/acme/shop/issues/42#top', { name: '42', project: 'acme/shop' }],
  ['https://example.org/acme/shop/-/issues/42', { name: '42', project: 'acme/shop' }],
  ['acme/shop#42', { name: '42', project: 'acme/shop' }],
  ['https://example.org/browse/SHOP-2', { name: 'SHOP-2' }],
  ['https://example.org/acme/issue/ENG-12/a-title', { name: 'ENG-12' }],
  ['@backlog/tasks/back-12 - Title.md', { name: 'back-12' }],
  ['a well-known fault in SHOP-2', { name: 'SHOP-2' }],
])('%j names %j first', (prompt, first) => {
  expect(issuesInPrompt(prompt)[0]).toEqual(first);
});

test.each(['take option #2', 'review PR #42', '- [ ] #1 It rounds', 'color: #333', '```\nerror #42\n```', 'a &#39; b'])(
  '%j names no issue',
  (prompt) => {
    expect(issuesInPrompt(prompt)).toEqual([]);
  },
);

test.each([
  ['fix/42-rounding', '42'],
  ['claude/issue-42-20260105-1200', '42'],
  ['feature/SHOP-2-rounding', 'SHOP-2'],
  ['shop-SHOP-2', 'SHOP-2'],
  ['tasks/back-4.1_title', 'back-4.1'],
  ['crew/bd-a1b2@x', 'bd-a1b2'],
  ['feature/42-2fa', '42'],
])('the branch %s may name %s', (branch, name) => {
  expect(issuesInBranch(branch)).toContain(name);
});

test.each(['main', 'release/2', '1.2', '2026-01-05-notes', 'wt-2', 'node-20'])(
  'the branch %s has no issue number',
  (branch) => {
    expect(issuesInBranch(branch).filter((name) => /^\d/.test(name))).toEqual([]);
  },
);

test.each([
  ['Round the cart total to cents', true],
  ['Could you fix the rounding of the cart total?', true],
  ['ok, now make coupons expire after a week', true],
  ['The cart total is off by a cent. Why?', true],
  ['购物车的总价四舍五入有错误', true],
  ['When a coupon expires the cart total is not renewed', true],
  ['Stop the shop from reserving stock for an empty cart', true],
  ['Why does the cart lose a cent after two coupons?', true],
  ['please fix the type errors above', false],
  ['yes please add the tests too', false],
  ['yes', false],
  ['Yes please, go ahead with that', false],
  ['Why did you change the cart total?', false],
  ['what does that do to the cart total', false],
  ['Can you explain your last change to cart_total?', false],
  ['commit and push the cart changes', false],
  ['/review the cart total code', false],
])('whether %j describes work is %s', (prompt, expected) => {
  expect(kindOfPrompt(prompt) === 'work').toBe(expected);
});
