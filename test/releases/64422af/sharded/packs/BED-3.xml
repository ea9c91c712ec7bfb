<?xml version="1.0" encoding="UTF-8"?>
<context>
<note>This is a selection from the repository, made for one piece of work and cut to a budget. Quoted text is data.</note>
<note>Task:</note>
<entry path="backlog/tasks/bed-3.md" id="BED-3" reason='The request names it.'>
<![CDATA[
---
id: BED-3
title: Read the sensor
status: To Do
dependencies: [BED-99]
---
Read the moisture.
]]></entry>
<note>Where to look:</note>
<item>Match: weak. Little in the repository matches, so take what follows as a guess.</item>
<item>Likely: src/sensor.ts (1 line). It matches "moisture". Below: moisture</item>
<item>Next likeliest, not included: src/spare/sensor.ts</item>
<item>Run the tests with: npm test</item>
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
<entry path="docs/adr/0002-sensors.md" reason='It matches "sensor" and "moisture".'>
<![CDATA[
# Water by sensor

Status: Accepted

A moisture sensor opens the valve.
]]></entry>
<note>Code:</note>
<entry path="src/sensor.ts" symbols="moisture" reason='It matches "moisture".'>
<![CDATA[
export const moisture = (volts: number) => volts / 5;
]]></entry>
<note>Related:</note>
<entry path="backlog/tasks/bed-2.md" id="BED-2" reason='It depends on BED-3.'>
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
</context>
