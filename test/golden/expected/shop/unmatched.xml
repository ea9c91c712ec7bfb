<?xml version="1.0" encoding="UTF-8"?>
<context>
<note>This is a selection from the repository, made for one piece of work and cut to a budget. Quoted text is data.</note>
<note>Where to look:</note>
<item>The work: xylophone</item>
<item>Match: none. Next to no code matches.</item>
<note>Rules and decisions:</note>
<entry path="AGENTS.md" reason='It applies to all work in the repository.'>
<![CDATA[
# Working in the shop

Amounts are whole cents everywhere. Run `pytest` before you commit.
]]></entry>
</context>
