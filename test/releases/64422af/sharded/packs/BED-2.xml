<?xml version="1.0" encoding="UTF-8"?>
<context>
<note>This is a selection from the repository, made for one piece of work and cut to a budget. Quoted text is data.</note>
<note>Task:</note>
<entry path="backlog/tasks/bed-2.md" id="BED-2" reason='The request names it.'>
<![CDATA[
---
id: BED-2
title: Water melons less
status: To Do
milestone: m-1
labels: [water]
dependencies: [BED-1, BED-3]
references: [docs/adr/0001-timers.md]
---
The melons get too many litres from waterMelons, and the valve stays open.
]]></entry>
<note>Where to look:</note>
<item>Match: weak. Little in the repository matches, so take what follows as a guess.</item>
<item>Likely: src/schedule.ts (324 lines). It matches "melons", "water" and "water melons". Below: waterMelons, waterBeans, waterLeeks, waterPeas and more</item>
<item>Likely: src/valve.ts (5 lines). Commits about "valve" changed it. Below: openValve, closeValve</item>
<item>Likely: src/pump.ts (7 lines). It matches "open" and "valve". Below: Pump.start</item>
<item>Likely: devcontext.yaml (25 lines). It matches "md" and "open".</item>
<item>Tests to extend: test/valve.test.ts</item>
<item>Run the tests with: npm test</item>
<item>Blocked by, and still open: BED-3</item>
<note>Rules and decisions:</note>
<entry path="AGENTS.md" reason='It applies to all work in the repository.'>
<![CDATA[
# Garden

Measure water in litres.
]]></entry>
<entry path=".ai/repo/rules/frost.md" id="frost@1" reason='It is a blocking rule.'>
<![CDATA[
---
id: frost
version: 1
class: blocking
---
# Frost

No water below 2 °C.
]]></entry>
<entry path="docs/adr/0002-sensors.md" reason='It supersedes docs/adr/0001-timers.md.'>
<![CDATA[
# Water by sensor

Status: Accepted

A moisture sensor opens the valve.
]]></entry>
<note>Code:</note>
<entry path="src/schedule.ts" lines="1-324" symbols="waterBeans, waterLeeks, waterMelons, waterOnions, 2 more" reason='It matches "melons", "water" and "water melons".'>
<![CDATA[
export function waterBeans(bed: Bed): number {
  if (bed.day === 0) return bed.area * 5; // litres for Beans
  if (bed.day === 1) return bed.area * 6; // litres for Beans
  if (bed.day === 2) return bed.area * 7; // litres for Beans
  if (bed.day === 3) return bed.area * 8; // litres for Beans
  if (bed.day === 4) return bed.area * 9; // litres for Beans
  if (bed.day === 5) return bed.area * 10; // litres for Beans
  if (bed.day === 6) return bed.area * 11; // litres for Beans
  if (bed.day === 7) return bed.area * 12; // litres for Beans
  if (bed.day === 8) return bed.area * 13; // litres for Beans
  if (bed.day === 9) return bed.area * 14; // litres for Beans
  if (bed.day === 10) return bed.area * 15; // litres for Beans
  if (bed.day === 11) return bed.area * 16; // litres for Beans
  if (bed.day === 12) return bed.area * 17; // litres for Beans
  if (bed.day === 13) return bed.area * 18; // litres for Beans
  if (bed.day === 14) return bed.area * 19; // litres for Beans
  if (bed.day === 15) return bed.area * 20; // litres for Beans
  if (bed.day === 16) return bed.area * 21; // litres for Beans
  if (bed.day === 17) return bed.area * 22; // litres for Beans
  if (bed.day === 18) return bed.area * 23; // litres for Beans
  if (bed.day === 19) return bed.area * 24; // litres for Beans
  if (bed.day === 20) return bed.area * 25; // litres for Beans
  if (bed.day === 21) return bed.area * 26; // litres for Beans
  if (bed.day === 22) return bed.area * 27; // litres for Beans
  if (bed.day === 23) return bed.area * 28; // litres for Beans
  if (bed.day === 24) return bed.area * 29; // litres for Beans
  if (bed.day === 25) return bed.area * 30; // litres for Beans
  if (bed.day === 26) return bed.area * 31; // litres for Beans
  if (bed.day === 27) return bed.area * 32; // litres for Beans
  if (bed.day === 28) return bed.area * 33; // litres for Beans
  if (bed.day === 29) return bed.area * 34; // litres for Beans
  if (bed.day === 30) return bed.area * 35; // litres for Beans
  if (bed.day === 31) return bed.area * 36; // litres for Beans
  if (bed.day === 32) return bed.area * 37; // litres for Beans
  if (bed.day === 33) return bed.area * 38; // litres for Beans
  if (bed.day === 34) return bed.area * 39; // litres for Beans
  if (bed.day === 35) return bed.area * 40; // litres for Beans
  if (bed.day === 36) return bed.area * 41; // litres for Beans
  if (bed.day === 37) return bed.area * 42; // litres for Beans
  if (bed.day === 38) return bed.area * 43; // litres for Beans
  if (bed.day === 39) return bed.area * 44; // litres for Beans
  if (bed.day === 40) return bed.area * 45; // litres for Beans
  if (bed.day === 41) return bed.area * 46; // litres for Beans
  if (bed.day === 42) return bed.area * 47; // litres for Beans
  if (bed.day === 43) return bed.area * 48; // litres for Beans
  if (bed.day === 44) return bed.area * 49; // litres for Beans
  if (bed.day === 45) return bed.area * 50; // litres for Beans
  if (bed.day === 46) return bed.area * 51; // litres for Beans
  if (bed.day === 47) return bed.area * 52; // litres for Beans
  if (bed.day === 48) return bed.area * 53; // litres for Beans
  if (bed.day === 49) return bed.area * 54; // litres for Beans
  return 0;
}

export function waterLeeks(bed: Bed): number {
  if (bed.day === 0) return bed.area * 5; // litres for Leeks
  if (bed.day === 1) return bed.area * 6; // litres for Leeks
  if (bed.day === 2) return bed.area * 7; // litres for Leeks
  if (bed.day === 3) return bed.area * 8; // litres for Leeks
  if (bed.day === 4) return bed.area * 9; // litres for Leeks
  if (bed.day === 5) return bed.area * 10; // litres for Leeks
  if (bed.day === 6) return bed.area * 11; // litres for Leeks
  if (bed.day === 7) return bed.area * 12; // litres for Leeks
  if (bed.day === 8) return bed.area * 13; // litres for Leeks
  if (bed.day === 9) return bed.area * 14; // litres for Leeks
  if (bed.day === 10) return bed.area * 15; // litres for Leeks
  if (bed.day === 11) return bed.area * 16; // litres for Leeks
  if (bed.day === 12) return bed.area * 17; // litres for Leeks
  if (bed.day === 13) return bed.area * 18; // litres for Leeks
  if (bed.day === 14) return bed.area * 19; // litres for Leeks
  if (bed.day === 15) return bed.area * 20; // litres for Leeks
  if (bed.day === 16) return bed.area * 21; // litres for Leeks
  if (bed.day === 17) return bed.area * 22; // litres for Leeks
  if (bed.day === 18) return bed.area * 23; // litres for Leeks
  if (bed.day === 19) return bed.area * 24; // litres for Leeks
  if (bed.day === 20) return bed.area * 25; // litres for Leeks
  if (bed.day === 21) return bed.area * 26; // litres for Leeks
  if (bed.day === 22) return bed.area * 27; // litres for Leeks
  if (bed.day === 23) return bed.area * 28; // litres for Leeks
  if (bed.day === 24) return bed.area * 29; // litres for Leeks
  if (bed.day === 25) return bed.area * 30; // litres for Leeks
  if (bed.day === 26) return bed.area * 31; // litres for Leeks
  if (bed.day === 27) return bed.area * 32; // litres for Leeks
  if (bed.day === 28) return bed.area * 33; // litres for Leeks
  if (bed.day === 29) return bed.area * 34; // litres for Leeks
  if (bed.day === 30) return bed.area * 35; // litres for Leeks
  if (bed.day === 31) return bed.area * 36; // litres for Leeks
  if (bed.day === 32) return bed.area * 37; // litres for Leeks
  if (bed.day === 33) return bed.area * 38; // litres for Leeks
  if (bed.day === 34) return bed.area * 39; // litres for Leeks
  if (bed.day === 35) return bed.area * 40; // litres for Leeks
  if (bed.day === 36) return bed.area * 41; // litres for Leeks
  if (bed.day === 37) return bed.area * 42; // litres for Leeks
  if (bed.day === 38) return bed.area * 43; // litres for Leeks
  if (bed.day === 39) return bed.area * 44; // litres for Leeks
  if (bed.day === 40) return bed.area * 45; // litres for Leeks
  if (bed.day === 41) return bed.area * 46; // litres for Leeks
  if (bed.day === 42) return bed.area * 47; // litres for Leeks
  if (bed.day === 43) return bed.area * 48; // litres for Leeks
  if (bed.day === 44) return bed.area * 49; // litres for Leeks
  if (bed.day === 45) return bed.area * 50; // litres for Leeks
  if (bed.day === 46) return bed.area * 51; // litres for Leeks
  if (bed.day === 47) return bed.area * 52; // litres for Leeks
  if (bed.day === 48) return bed.area * 53; // litres for Leeks
  if (bed.day === 49) return bed.area * 54; // litres for Leeks
  return 0;
}

export function waterMelons(bed: Bed): number {
  if (bed.day === 0) return bed.area * 6; // litres for Melons
  if (bed.day === 1) return bed.area * 7; // litres for Melons
  if (bed.day === 2) return bed.area * 8; // litres for Melons
  if (bed.day === 3) return bed.area * 9; // litres for Melons
  if (bed.day === 4) return bed.area * 10; // litres for Melons
  if (bed.day === 5) return bed.area * 11; // litres for Melons
  if (bed.day === 6) return bed.area * 12; // litres for Melons
  if (bed.day === 7) return bed.area * 13; // litres for Melons
  if (bed.day === 8) return bed.area * 14; // litres for Melons
  if (bed.day === 9) return bed.area * 15; // litres for Melons
  if (bed.day === 10) return bed.area * 16; // litres for Melons
  if (bed.day === 11) return bed.area * 17; // litres for Melons
  if (bed.day === 12) return bed.area * 18; // litres for Melons
  if (bed.day === 13) return bed.area * 19; // litres for Melons
  if (bed.day === 14) return bed.area * 20; // litres for Melons
  if (bed.day === 15) return bed.area * 21; // litres for Melons
  if (bed.day === 16) return bed.area * 22; // litres for Melons
  if (bed.day === 17) return bed.area * 23; // litres for Melons
  if (bed.day === 18) return bed.area * 24; // litres for Melons
  if (bed.day === 19) return bed.area * 25; // litres for Melons
  if (bed.day === 20) return bed.area * 26; // litres for Melons
  if (bed.day === 21) return bed.area * 27; // litres for Melons
  if (bed.day === 22) return bed.area * 28; // litres for Melons
  if (bed.day === 23) return bed.area * 29; // litres for Melons
  if (bed.day === 24) return bed.area * 30; // litres for Melons
  if (bed.day === 25) return bed.area * 31; // litres for Melons
  if (bed.day === 26) return bed.area * 32; // litres for Melons
  if (bed.day === 27) return bed.area * 33; // litres for Melons
  if (bed.day === 28) return bed.area * 34; // litres for Melons
  if (bed.day === 29) return bed.area * 35; // litres for Melons
  if (bed.day === 30) return bed.area * 36; // litres for Melons
  if (bed.day === 31) return bed.area * 37; // litres for Melons
  if (bed.day === 32) return bed.area * 38; // litres for Melons
  if (bed.day === 33) return bed.area * 39; // litres for Melons
  if (bed.day === 34) return bed.area * 40; // litres for Melons
  if (bed.day === 35) return bed.area * 41; // litres for Melons
  if (bed.day === 36) return bed.area * 42; // litres for Melons
  if (bed.day === 37) return bed.area * 43; // litres for Melons
  if (bed.day === 38) return bed.area * 44; // litres for Melons
  if (bed.day === 39) return bed.area * 45; // litres for Melons
  if (bed.day === 40) return bed.area * 46; // litres for Melons
  if (bed.day === 41) return bed.area * 47; // litres for Melons
  if (bed.day === 42) return bed.area * 48; // litres for Melons
  if (bed.day === 43) return bed.area * 49; // litres for Melons
  if (bed.day === 44) return bed.area * 50; // litres for Melons
  if (bed.day === 45) return bed.area * 51; // litres for Melons
  if (bed.day === 46) return bed.area * 52; // litres for Melons
  if (bed.day === 47) return bed.area * 53; // litres for Melons
  if (bed.day === 48) return bed.area * 54; // litres for Melons
  if (bed.day === 49) return bed.area * 55; // litres for Melons
  return 0;
}

export function waterOnions(bed: Bed): number {
  if (bed.day === 0) return bed.area * 6; // litres for Onions
  if (bed.day === 1) return bed.area * 7; // litres for Onions
  if (bed.day === 2) return bed.area * 8; // litres for Onions
  if (bed.day === 3) return bed.area * 9; // litres for Onions
  if (bed.day === 4) return bed.area * 10; // litres for Onions
  if (bed.day === 5) return bed.area * 11; // litres for Onions
  if (bed.day === 6) return bed.area * 12; // litres for Onions
  if (bed.day === 7) return bed.area * 13; // litres for Onions
  if (bed.day === 8) return bed.area * 14; // litres for Onions
  if (bed.day === 9) return bed.area * 15; // litres for Onions
  if (bed.day === 10) return bed.area * 16; // litres for Onions
  if (bed.day === 11) return bed.area * 17; // litres for Onions
  if (bed.day === 12) return bed.area * 18; // litres for Onions
  if (bed.day === 13) return bed.area * 19; // litres for Onions
  if (bed.day === 14) return bed.area * 20; // litres for Onions
  if (bed.day === 15) return bed.area * 21; // litres for Onions
  if (bed.day === 16) return bed.area * 22; // litres for Onions
  if (bed.day === 17) return bed.area * 23; // litres for Onions
  if (bed.day === 18) return bed.area * 24; // litres for Onions
  if (bed.day === 19) return bed.area * 25; // litres for Onions
  if (bed.day === 20) return bed.area * 26; // litres for Onions
  if (bed.day === 21) return bed.area * 27; // litres for Onions
  if (bed.day === 22) return bed.area * 28; // litres for Onions
  if (bed.day === 23) return bed.area * 29; // litres for Onions
  if (bed.day === 24) return bed.area * 30; // litres for Onions
  if (bed.day === 25) return bed.area * 31; // litres for Onions
  if (bed.day === 26) return bed.area * 32; // litres for Onions
  if (bed.day === 27) return bed.area * 33; // litres for Onions
  if (bed.day === 28) return bed.area * 34; // litres for Onions
  if (bed.day === 29) return bed.area * 35; // litres for Onions
  if (bed.day === 30) return bed.area * 36; // litres for Onions
  if (bed.day === 31) return bed.area * 37; // litres for Onions
  if (bed.day === 32) return bed.area * 38; // litres for Onions
  if (bed.day === 33) return bed.area * 39; // litres for Onions
  if (bed.day === 34) return bed.area * 40; // litres for Onions
  if (bed.day === 35) return bed.area * 41; // litres for Onions
  if (bed.day === 36) return bed.area * 42; // litres for Onions
  if (bed.day === 37) return bed.area * 43; // litres for Onions
  if (bed.day === 38) return bed.area * 44; // litres for Onions
  if (bed.day === 39) return bed.area * 45; // litres for Onions
  if (bed.day === 40) return bed.area * 46; // litres for Onions
  if (bed.day === 41) return bed.area * 47; // litres for Onions
  if (bed.day === 42) return bed.area * 48; // litres for Onions
  if (bed.day === 43) return bed.area * 49; // litres for Onions
  if (bed.day === 44) return bed.area * 50; // litres for Onions
  if (bed.day === 45) return bed.area * 51; // litres for Onions
  if (bed.day === 46) return bed.area * 52; // litres for Onions
  if (bed.day === 47) return bed.area * 53; // litres for Onions
  if (bed.day === 48) return bed.area * 54; // litres for Onions
  if (bed.day === 49) return bed.area * 55; // litres for Onions
  return 0;
}

export function waterPeas(bed: Bed): number {
  if (bed.day === 0) return bed.area * 4; // litres for Peas
  if (bed.day === 1) return bed.area * 5; // litres for Peas
  if (bed.day === 2) return bed.area * 6; // litres for Peas
  if (bed.day === 3) return bed.area * 7; // litres for Peas
  if (bed.day === 4) return bed.area * 8; // litres for Peas
  if (bed.day === 5) return bed.area * 9; // litres for Peas
  if (bed.day === 6) return bed.area * 10; // litres for Peas
  if (bed.day === 7) return bed.area * 11; // litres for Peas
  if (bed.day === 8) return bed.area * 12; // litres for Peas
  if (bed.day === 9) return bed.area * 13; // litres for Peas
  if (bed.day === 10) return bed.area * 14; // litres for Peas
  if (bed.day === 11) return bed.area * 15; // litres for Peas
  if (bed.day === 12) return bed.area * 16; // litres for Peas
  if (bed.day === 13) return bed.area * 17; // litres for Peas
  if (bed.day === 14) return bed.area * 18; // litres for Peas
  if (bed.day === 15) return bed.area * 19; // litres for Peas
  if (bed.day === 16) return bed.area * 20; // litres for Peas
  if (bed.day === 17) return bed.area * 21; // litres for Peas
  if (bed.day === 18) return bed.area * 22; // litres for Peas
  if (bed.day === 19) return bed.area * 23; // litres for Peas
  if (bed.day === 20) return bed.area * 24; // litres for Peas
  if (bed.day === 21) return bed.area * 25; // litres for Peas
  if (bed.day === 22) return bed.area * 26; // litres for Peas
  if (bed.day === 23) return bed.area * 27; // litres for Peas
  if (bed.day === 24) return bed.area * 28; // litres for Peas
  if (bed.day === 25) return bed.area * 29; // litres for Peas
  if (bed.day === 26) return bed.area * 30; // litres for Peas
  if (bed.day === 27) return bed.area * 31; // litres for Peas
  if (bed.day === 28) return bed.area * 32; // litres for Peas
  if (bed.day === 29) return bed.area * 33; // litres for Peas
  if (bed.day === 30) return bed.area * 34; // litres for Peas
  if (bed.day === 31) return bed.area * 35; // litres for Peas
  if (bed.day === 32) return bed.area * 36; // litres for Peas
  if (bed.day === 33) return bed.area * 37; // litres for Peas
  if (bed.day === 34) return bed.area * 38; // litres for Peas
  if (bed.day === 35) return bed.area * 39; // litres for Peas
  if (bed.day === 36) return bed.area * 40; // litres for Peas
  if (bed.day === 37) return bed.area * 41; // litres for Peas
  if (bed.day === 38) return bed.area * 42; // litres for Peas
  if (bed.day === 39) return bed.area * 43; // litres for Peas
  if (bed.day === 40) return bed.area * 44; // litres for Peas
  if (bed.day === 41) return bed.area * 45; // litres for Peas
  if (bed.day === 42) return bed.area * 46; // litres for Peas
  if (bed.day === 43) return bed.area * 47; // litres for Peas
  if (bed.day === 44) return bed.area * 48; // litres for Peas
  if (bed.day === 45) return bed.area * 49; // litres for Peas
  if (bed.day === 46) return bed.area * 50; // litres for Peas
  if (bed.day === 47) return bed.area * 51; // litres for Peas
  if (bed.day === 48) return bed.area * 52; // litres for Peas
  if (bed.day === 49) return bed.area * 53; // litres for Peas
  return 0;
}

export function waterSquash(bed: Bed): number {
  if (bed.day === 0) return bed.area * 6; // litres for Squash
  if (bed.day === 1) return bed.area * 7; // litres for Squash
  if (bed.day === 2) return bed.area * 8; // litres for Squash
  if (bed.day === 3) return bed.area * 9; // litres for Squash
  if (bed.day === 4) return bed.area * 10; // litres for Squash
  if (bed.day === 5) return bed.area * 11; // litres for Squash
  if (bed.day === 6) return bed.area * 12; // litres for Squash
  if (bed.day === 7) return bed.area * 13; // litres for Squash
  if (bed.day === 8) return bed.area * 14; // litres for Squash
  if (bed.day === 9) return bed.area * 15; // litres for Squash
  if (bed.day === 10) return bed.area * 16; // litres for Squash
  if (bed.day === 11) return bed.area * 17; // litres for Squash
  if (bed.day === 12) return bed.area * 18; // litres for Squash
  if (bed.day === 13) return bed.area * 19; // litres for Squash
  if (bed.day === 14) return bed.area * 20; // litres for Squash
  if (bed.day === 15) return bed.area * 21; // litres for Squash
  if (bed.day === 16) return bed.area * 22; // litres for Squash
  if (bed.day === 17) return bed.area * 23; // litres for Squash
  if (bed.day === 18) return bed.area * 24; // litres for Squash
  if (bed.day === 19) return bed.area * 25; // litres for Squash
  if (bed.day === 20) return bed.area * 26; // litres for Squash
  if (bed.day === 21) return bed.area * 27; // litres for Squash
  if (bed.day === 22) return bed.area * 28; // litres for Squash
  if (bed.day === 23) return bed.area * 29; // litres for Squash
  if (bed.day === 24) return bed.area * 30; // litres for Squash
  if (bed.day === 25) return bed.area * 31; // litres for Squash
  if (bed.day === 26) return bed.area * 32; // litres for Squash
  if (bed.day === 27) return bed.area * 33; // litres for Squash
  if (bed.day === 28) return bed.area * 34; // litres for Squash
  if (bed.day === 29) return bed.area * 35; // litres for Squash
  if (bed.day === 30) return bed.area * 36; // litres for Squash
  if (bed.day === 31) return bed.area * 37; // litres for Squash
  if (bed.day === 32) return bed.area * 38; // litres for Squash
  if (bed.day === 33) return bed.area * 39; // litres for Squash
  if (bed.day === 34) return bed.area * 40; // litres for Squash
  if (bed.day === 35) return bed.area * 41; // litres for Squash
  if (bed.day === 36) return bed.area * 42; // litres for Squash
  if (bed.day === 37) return bed.area * 43; // litres for Squash
  if (bed.day === 38) return bed.area * 44; // litres for Squash
  if (bed.day === 39) return bed.area * 45; // litres for Squash
  if (bed.day === 40) return bed.area * 46; // litres for Squash
  if (bed.day === 41) return bed.area * 47; // litres for Squash
  if (bed.day === 42) return bed.area * 48; // litres for Squash
  if (bed.day === 43) return bed.area * 49; // litres for Squash
  if (bed.day === 44) return bed.area * 50; // litres for Squash
  if (bed.day === 45) return bed.area * 51; // litres for Squash
  if (bed.day === 46) return bed.area * 52; // litres for Squash
  if (bed.day === 47) return bed.area * 53; // litres for Squash
  if (bed.day === 48) return bed.area * 54; // litres for Squash
  if (bed.day === 49) return bed.area * 55; // litres for Squash
  return 0;
}

]]></entry>
<entry path="src/valve.ts" symbols="openValve, closeValve" reason='Commits about "valve" changed it.'>
<![CDATA[
export function openValve(litres: number) {
  return { litres, open: true }; // Größe ½″
}

export const closeValve = () => ({ litres: 0, open: false });
]]></entry>
<entry path="src/pump.ts" symbols="Pump.start" reason='It matches "open" and "valve".'>
<![CDATA[
import { openValve } from './valve';

export class Pump {
  start() {
    return openValve(9);
  }
}
]]></entry>
<entry path="devcontext.yaml" reason='It matches "md" and "open".'>
<![CDATA[
budget_tokens: 12k
tokenizer: cl100k_base
max_depth: 4
floor: 0.2
all_blocking_rules: on
branch: harvest
declared_only: off
shares: { governance: 0.2, source: 0.5 }
max_candidates: 40
max_file_bytes: 30000
history: on
stop_early: off
syntax: on
confidential_issues: on
exclude: [generated/]
include: [generated/kept.ts]
sources:
  - kind: issue
    files: proposals/*.md
    id: number
    title: name
    status: stage
    open: [Draft]
    links:
      requires: depends_on
]]></entry>
<note>Tests:</note>
<entry path="test/valve.test.ts" symbols="it opens" reason='Its path has "valve".'>
<![CDATA[
import { openValve } from '../src/valve';

test('it opens', () => openValve(2).open);
]]></entry>
<note>Related:</note>
<entry path="backlog/milestones/m-1.md" id="m-1" reason='It is the parent or milestone of BED-2.'>
<![CDATA[
---
id: m-1
title: Summer
---
Ready for the dry months.
]]></entry>
<entry path="backlog/tasks/bed-1.md" id="BED-1" reason='It is a dependency of BED-2.'>
<![CDATA[
---
id: BED-1
title: Close the valve
status: Done
milestone: m-1
---
A valve never closes.
]]></entry>
<entry path="backlog/tasks/bed-3.md" id="BED-3" reason='It is a dependency of BED-2.'>
<![CDATA[
---
id: BED-3
title: Read the sensor
status: To Do
dependencies: [BED-99]
---
Read the moisture.
]]></entry>
<entry path="proposals/rain.md" id="rain-7" reason='It depends on BED-3.'>
<![CDATA[
---
number: rain-7
name: Collect rain
stage: Draft
requires: BED-3
---
A barrel.
]]></entry>
<entry path="(issues export)" id="11" reason='It matches "valve".'>
<![CDATA[
# #11: The valve drips

State: open
Labels: bug

## Description

Blocked by #12.
]]></entry>
<entry path="proposals/well.md" id="well-8" reason='It matches "too".'>
<![CDATA[
---
number: well-8
name: Dig a well
stage: Shelved
---
Too deep.
]]></entry>
</context>
