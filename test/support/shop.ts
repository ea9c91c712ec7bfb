// A small project with a tracker, for the tests of what reaches an agent.
import { commit, frontMatter, repository } from './repository.js';

export const task = (number, title, fields = '', body = '') => ({
  [`backlog/tasks/shop-${number}.md`]: frontMatter(
    `id: SHOP-${number}\ntitle: ${title}\n${fields.includes('status:') ? '' : 'status: To Do\n'}${fields}`.trim(),
    body,
  ),
});

export const SHOP = {
  'src/cart.py': [
    'from src.coupons import apply_coupon\n\n',
    'def cart_total(items, coupon):\n    """The total of the cart, rounded to cents."""',
    '    total = sum(item.price for item in items)\n    return round(apply_coupon(total, coupon), 2)\n',
  ].join('\n'),
  'src/coupons.py':
    'def apply_coupon(total, coupon):\n    """Takes a coupon off."""\n    return total - coupon.amount\n',
  'src/stock.py':
    'def reserve_stock(warehouse, item):\n    """Reserves an item in a warehouse."""\n    warehouse.held.add(item)\n',
  'tests/test_cart.py':
    'from src.cart import cart_total\n\n\ndef test_cart_total():\n    assert cart_total([], None) == 0\n',
  'AGENTS.md': 'Money is a Decimal.\n',
  'CLAUDE.md': 'Write small commits.\n',
  ...task(
    2,
    'The cart total is rounded wrongly',
    '',
    '`cart_total` loses a cent after `apply_coupon`. See `round_cents`.\n',
  ),
  ...task(3, 'Reserve stock in the warehouse', '', '`reserve_stock` holds an item twice.\n'),
};

export const shop = (files = {}) => commit(repository({ ...SHOP, ...files }), 'Start');
