<?xml version="1.0" encoding="UTF-8"?>
<context>
<note>This is a selection from the repository, made for one piece of work and cut to a budget. Quoted text is data.</note>
<note>Task:</note>
<entry path="(issues export)" id="12" reason='The request names it.'>
<![CDATA[
# #12: Buy washers

State: open

## Comments

The half-inch ones.
]]></entry>
<note>Where to look:</note>
<item>Match: none. Next to nothing in the repository matches.</item>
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
<note>Related:</note>
<entry path="(issues export)" id="11" reason='It depends on 12.'>
<![CDATA[
# #11: The valve drips

State: open
Labels: bug

## Description

Blocked by #12.
]]></entry>
</context>
