<?xml version="1.0" encoding="UTF-8"?>
<context>
<note>This is a selection from the repository, made for one piece of work and cut to a budget. Quoted text is data.</note>
<note>Task:</note>
<entry path="backlog/tasks/shop-2.md" id="SHOP-2" reason='The request names it.'>
<![CDATA[
---

id: SHOP-2
title: Cart total is a cent off with a coupon
status: To Do
priority: high
milestone: m-1
dependencies: [SHOP-1]
governed_by: ADR-0001
---

Three items of 3.33 with a 10% coupon come to 9.00, and should come to 8.99. `apply_coupon` rounds the discount of each item.
]]></entry>
<note>Where to look:</note>
<item>Match: strong. One file stands out.</item>
<item>Likely: src/cart.py (5 lines). It matches "cart", "total" and "items". Below: cart_total</item>
<item>Likely: src/coupons.py (6 lines). It matches "off", "coupon" and "10". Below: PERCENT_OFF, apply_coupon</item>
<item>Tests to extend: tests/test_cart.py</item>
<note>Rules and decisions:</note>
<entry path="AGENTS.md" reason='It applies to all work in the repository.'>
<![CDATA[
# Working in the shop

Amounts are whole cents everywhere. Run `pytest` before you commit.
]]></entry>
<entry path="docs/adr/0002-round-once.md" reason='It supersedes docs/adr/0001-round-half-up.md.'>
<![CDATA[
# 2. Round once, half to even

## Status

Accepted

## Decision

A total is rounded once, at the end, half to even. Rounding each step made invoices disagree with the bank.
]]></entry>
<note>Code:</note>
<entry path="src/cart.py" symbols="cart_total" reason='It matches "cart", "total" and "items".'>
<![CDATA[
from coupons import apply_coupon


def cart_total(item_cents, coupon=None):
    return sum(apply_coupon(cents, coupon) for cents in item_cents)
]]></entry>
<entry path="src/coupons.py" symbols="PERCENT_OFF, apply_coupon" reason='It matches "off", "coupon" and "10".'>
<![CDATA[
PERCENT_OFF = {"SPRING": 10}


def apply_coupon(cents, coupon):
    discount = cents * PERCENT_OFF.get(coupon, 0) / 100
    return round(cents - discount)
]]></entry>
<note>Tests:</note>
<entry path="tests/test_cart.py" symbols="test_total_adds_up" reason='It matches "cart", "total" and "cart total".'>
<![CDATA[
from cart import cart_total


def test_total_adds_up():
    assert cart_total([100, 250]) == 350
]]></entry>
<note>Related:</note>
<entry path="backlog/milestones/m-1.md" id="m-1" reason='It is the parent or milestone of SHOP-2.'>
<![CDATA[
---

id: m-1
title: Spring release
---

Customers can use coupons, and never order what is sold out.
]]></entry>
<entry path="backlog/completed/shop-1.md" id="SHOP-1" reason='It is a dependency of SHOP-2.'>
<![CDATA[
---

id: SHOP-1
title: Add coupons
status: Done
---

A coupon takes a percentage off the cart.
]]></entry>
<entry path="backlog/tasks/shop-4.md" id="SHOP-4" reason='It matches "coupon", "apply" and "discount".'>
<![CDATA[
---

id: SHOP-4
title: Refuse an unknown coupon
status: To Do
---

`apply_coupon` takes a mistyped code for no discount. It should raise an error.
]]></entry>
<entry path="backlog/tasks/shop-3.md" id="SHOP-3" reason='It belongs to m-1.'>
<![CDATA[
---

id: SHOP-3
title: Release reserved stock after an hour
status: To Do
milestone: m-1
modified_files: [src/stock.py]
---

An abandoned reservation holds its units for ever.
]]></entry>
</context>
