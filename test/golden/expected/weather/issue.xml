<?xml version="1.0" encoding="UTF-8"?>
<context>
<note>This is a selection from the repository, made for one piece of work and cut to a budget. Quoted text is data.</note>
<note>Task:</note>
<entry path=".beads/issues.jsonl" id="wx-a1" reason='The request names it.'>
<![CDATA[
# wx-a1: Frost reading throws when the sensor is silent

## Description

readFrost should give null, as asked in wx-b2.

    Error: the frost sensor sent nothing in the last hour
        at readFrost (src/readings.ts:27:11)
]]></entry>
<note>Where to look:</note>
<item>Match: strong. One file stands out.</item>
<item>Likely: src/readings.ts (163 lines). It matches "sensor", "reading" and "frost". Below: readFrost, readWind, readCloud, readRain and more</item>
<item>Also worth a look: src/alerts.ts:1-3 (shouldAlert)</item>
<item>Also worth a look: src/station.ts:1-7 (isRecent)</item>
<item>Also worth a look: src/units.ts:1-1 (toCelsius)</item>
<item>Tests to extend: test/readings.test.ts</item>
<item>Run the tests with: npm test</item>
<item>An earlier change like this: b7f27ea1c0 "Accept older samples from a silent sensor (wx-b2)", in src/readings.ts, src/station.ts</item>
<note>Code:</note>
<entry path="src/readings.ts" lines="1-82" symbols="readRain, readWind, readFrost, readCloud, 4 more" reason='The trace passes through src/readings.ts:27.'>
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

/** The mean of the wind samples that a station took in the last hour. */
export function readWind(station: Station): Reading {
  const samples = station.samples.filter((sample) => sample.sensor === 'wind' && isRecent(sample));
  if (samples.length === 0) {
    throw new Error('the wind sensor sent nothing in the last hour');
  }
  const total = samples.reduce((sum, sample) => sum + sample.value, 0);
  return { sensor: 'wind', value: total / samples.length };
}

/** The mean of the frost samples that a station took in the last hour. */
export function readFrost(station: Station): Reading {
  const samples = station.samples.filter((sample) => sample.sensor === 'frost' && isRecent(sample));
  if (samples.length === 0) {
    throw new Error('the frost sensor sent nothing in the last hour');
  }
  const total = samples.reduce((sum, sample) => sum + sample.value, 0);
  return { sensor: 'frost', value: total / samples.length };
}

/** The mean of the cloud samples that a station took in the last hour. */
export function readCloud(station: Station): Reading {
  const samples = station.samples.filter((sample) => sample.sensor === 'cloud' && isRecent(sample));
  if (samples.length === 0) {
    throw new Error('the cloud sensor sent nothing in the last hour');
  }
  const total = samples.reduce((sum, sample) => sum + sample.value, 0);
  return { sensor: 'cloud', value: total / samples.length };
}

/** The mean of the pollen samples that a station took in the last hour. */
export function readPollen(station: Station): Reading {
  const samples = station.samples.filter((sample) => sample.sensor === 'pollen' && isRecent(sample));
  if (samples.length === 0) {
    throw new Error('the pollen sensor sent nothing in the last hour');
  }
  const total = samples.reduce((sum, sample) => sum + sample.value, 0);
  return { sensor: 'pollen', value: total / samples.length };
}

/** The mean of the ozone samples that a station took in the last hour. */
export function readOzone(station: Station): Reading {
  const samples = station.samples.filter((sample) => sample.sensor === 'ozone' && isRecent(sample));
  if (samples.length === 0) {
    throw new Error('the ozone sensor sent nothing in the last hour');
  }
  const total = samples.reduce((sum, sample) => sum + sample.value, 0);
  return { sensor: 'ozone', value: total / samples.length };
}

/** The mean of the tide samples that a station took in the last hour. */
export function readTide(station: Station): Reading {
  const samples = station.samples.filter((sample) => sample.sensor === 'tide' && isRecent(sample));
  if (samples.length === 0) {
    throw new Error('the tide sensor sent nothing in the last hour');
  }
  const total = samples.reduce((sum, sample) => sum + sample.value, 0);
  return { sensor: 'tide', value: total / samples.length };
}

/** The mean of the snow samples that a station took in the last hour. */
export function readSnow(station: Station): Reading {
  const samples = station.samples.filter((sample) => sample.sensor === 'snow' && isRecent(sample));
  if (samples.length === 0) {
    throw new Error('the snow sensor sent nothing in the last hour');
  }
  const total = samples.reduce((sum, sample) => sum + sample.value, 0);
  return { sensor: 'snow', value: total / samples.length };
}

]]></entry>
<note>Not shown: lines 83-102.</note>
<item>line 84: export function readHail(station: Station): Reading</item>
<item>line 94: export function readFog(station: Station): Reading</item>
<entry path="src/readings.ts" lines="103-142" symbols="readDust, readSmoke, readHeat, readGlare" reason='As above.'>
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

/** The mean of the glare samples that a station took in the last hour. */
export function readGlare(station: Station): Reading {
  const samples = station.samples.filter((sample) => sample.sensor === 'glare' && isRecent(sample));
  if (samples.length === 0) {
    throw new Error('the glare sensor sent nothing in the last hour');
  }
  const total = samples.reduce((sum, sample) => sum + sample.value, 0);
  return { sensor: 'glare', value: total / samples.length };
}

]]></entry>
<note>Tests:</note>
<entry path="test/readings.test.ts" symbols="an hour of samples has a mean" reason='It matches "reading" and "hour".'>
<![CDATA[
test('an hour of samples has a mean', () => {
  assert.equal(readRain(wet).value, 2);
});
]]></entry>
<note>Did not fit:</note>
<omitted path=".beads/issues.jsonl" id="wx-b2"/>
<omitted path="src/readings.ts" lines="143-152"/>
</context>
