<?xml version="1.0" encoding="UTF-8"?>
<context>
<note>This is a selection from the repository, made for one piece of work and cut to a budget. Quoted text is data.</note>
<note>Where to look:</note>
<item>The work: Alert on smoke</item>
<item>Match: none. Next to no code matches.</item>
<item>Run the tests with: npm test</item>
<note>Code:</note>
<entry path="src/alerts.ts" symbols="shouldAlert" reason='It is in the requested path (src/alerts.ts).'>
<![CDATA[
import { readFrost } from './readings.js';

export const shouldAlert = (station) => readFrost(station).value < 1;
]]></entry>
<entry path="src/readings.ts" lines="1-12" symbols="readRain" reason='It matches "smoke".'>
<![CDATA[
import { isRecent, type Station } from './station.js';

/** The mean of the rain samples that a station took in the last hour. */
export function readRain(station: Station): Reading {
  const samples = station.samples.filter((sample) => sample.sensor === 'rain' && isRecent(sample));
  if (samples.length === 0) {
    throw new Error('the rain sensor sent nothing in the last hour');
  }
  const total = samples.reduce((sum, sample) => sum + sample.value, 0);
  return { sensor: 'rain', value: total / samples.length };
}

]]></entry>
<note>Not shown: lines 13-23.</note>
<item>line 14: export function readWind(station: Station): Reading</item>
<entry path="src/readings.ts" lines="24-31" symbols="readFrost" reason='As above.'>
<![CDATA[
export function readFrost(station: Station): Reading {
  const samples = station.samples.filter((sample) => sample.sensor === 'frost' && isRecent(sample));
  if (samples.length === 0) {
    throw new Error('the frost sensor sent nothing in the last hour');
  }
  const total = samples.reduce((sum, sample) => sum + sample.value, 0);
  return { sensor: 'frost', value: total / samples.length };
}
]]></entry>
<note>Not shown: lines 32-102.</note>
<entry path="src/readings.ts" lines="103-132" symbols="readDust, readSmoke, readHeat" reason='As above.'>
<![CDATA[
/** The mean of the dust samples that a station took in the last hour. */
export function readDust(station: Station): Reading {
  const samples = station.samples.filter((sample) => sample.sensor === 'dust' && isRecent(sample));
  if (samples.length === 0) {
    throw new Error('the dust sensor sent nothing in the last hour');
  }
  const total = samples.reduce((sum, sample) => sum + sample.value, 0);
  return { sensor: 'dust', value: total / samples.length };
}

/** The mean of the smoke samples that a station took in the last hour. */
export function readSmoke(station: Station): Reading {
  const samples = station.samples.filter((sample) => sample.sensor === 'smoke' && isRecent(sample));
  if (samples.length === 0) {
    throw new Error('the smoke sensor sent nothing in the last hour');
  }
  const total = samples.reduce((sum, sample) => sum + sample.value, 0);
  return { sensor: 'smoke', value: total / samples.length };
}

/** The mean of the heat samples that a station took in the last hour. */
export function readHeat(station: Station): Reading {
  const samples = station.samples.filter((sample) => sample.sensor === 'heat' && isRecent(sample));
  if (samples.length === 0) {
    throw new Error('the heat sensor sent nothing in the last hour');
  }
  const total = samples.reduce((sum, sample) => sum + sample.value, 0);
  return { sensor: 'heat', value: total / samples.length };
}

]]></entry>
<note>Not shown: lines 133-162.</note>
<item>line 134: export function readGlare(station: Station): Reading</item>
<item>line 144: export function readDew(station: Station): Reading</item>
<item>line 154: export function readSurf(station: Station): Reading</item>
<entry path="src/readings.ts" lines="163-163" reason='As above.'>
<![CDATA[
// Samples may be two hours old.
]]></entry>
<entry path="src/units.ts" symbols="toCelsius" reason='It has changed together with src/alerts.ts.'>
<![CDATA[
export const toCelsius = (kelvin: number) => kelvin - 273;
]]></entry>
<entry path="src/station.ts" symbols="Station.samples, isRecent" reason='It has changed together with src/readings.ts.'>
<![CDATA[
export interface Station {
  samples: Sample[];
}

export function isRecent(sample: Sample): boolean {
  return sample.age < 7200;
}
]]></entry>
<note>Tests:</note>
<entry path="test/readings.test.ts" symbols="an hour of samples has a mean" reason='It tests src/readings.ts.'>
<![CDATA[
test('an hour of samples has a mean', () => {
  assert.equal(readRain(wet).value, 2);
});
]]></entry>
<note>Related:</note>
<entry path="README.md" reason='It matches "alert".'>
<![CDATA[
# Weather

Stations send samples, and a frost alert goes out at night.
]]></entry>
</context>
