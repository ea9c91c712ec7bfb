<?xml version="1.0" encoding="UTF-8"?>
<context>
<note>This is a selection from the repository, made for one piece of work and cut to a budget. Quoted text is data.</note>
<note>Task:</note>
<entry path=".ai/repo/project/issues/L1.yaml" id="L1" reason='The request names it.'>
<![CDATA[
id: L1
title: Renew a loan twice
milestone: M1
depends_on: [L2, L9]
scope: [src/loans, src/gone]
governed_by: loans.audit@1
]]></entry>
<note>Where to look:</note>
<item>Match: weak. Little code matches, so take what follows as a guess.</item>
<item>Likely: src/loans/renew.go (6 lines). It matches "renew" and "loan". Below: Renew</item>
<item>Likely: src/loans/loan.go (5 lines). Its path has "loan". Below: Loan</item>
<item>Next likeliest, not included: src/old/loan.go</item>
<item>The scope "src/gone" of L1 holds no indexed file.</item>
<item>Blocked by: L2</item>
<note>Rules and decisions:</note>
<entry path=".ai/repo/policy.yaml" reason='It is the repository&#39;s policy.'>
<![CDATA[
review: required
]]></entry>
<entry path="src/loans/AGENTS.md" reason='It governs src/loans.'>
<![CDATA[
Dates are in UTC.
]]></entry>
<entry path=".ai/repo/rules/audit-2.md" id="loans.audit@2" reason='It governs src/loans.'>
<![CDATA[
---
id: loans.audit
version: 2
scope: src/loans
---
Log each loan and each renewal.
]]></entry>
<note>Code:</note>
<entry path="src/loans/renew.go" symbols="Renew" reason='It is in the scope of L1 (src/loans).'>
<![CDATA[
package loans

// Renew moves the due date of a loan.
func Renew(loan *Loan) {
	loan.Due = loan.Due.AddDate(0, 0, 14)
}
]]></entry>
<entry path="src/loans/loan.go" symbols="Loan" reason='It is in the scope of L1 (src/loans).'>
<![CDATA[
package loans

type Loan struct {
	Due time.Time
}
]]></entry>
<note>Related:</note>
<entry path=".ai/repo/project/milestones/M1.yaml" id="M1" reason='It is the parent or milestone of L1.'>
<![CDATA[
id: M1
title: Self-service loans
]]></entry>
<entry path=".ai/repo/project/issues/L2.yaml" id="L2" reason='It is a dependency of L1.'>
<![CDATA[
id: L2
title: Record the due date of a loan
milestone: M1
related: ADR-0002
]]></entry>
<entry path=".ai/repo/sessions/s1.md" id="s1" reason='It changed src/loans/renew.go, which is in scope.'>
<![CDATA[
---
session_id: s1
changed_files: [src/loans/renew.go]
---
Began on renewals.
]]></entry>
</context>
