import { expect, test } from 'vitest';
import { batch } from '../../src/index.js';
import { mayHoldCredentials, redact, redactedJson } from '../../src/indexer/formats/redact.js';
import { outFolder, outputOf, repository } from '../support/repository.js';

// Built from pieces, so that no scanner takes this file for a leak.
const PASSWORD = ['Hk4', 'nB8s', 'Wd2y'].join('');
const TOKEN = '7c1e'.repeat(10);

function expectGone(form: string, secret: string) {
  const text = form.replaceAll('^', secret);
  const once = JSON.stringify(text);
  for (const spelled of [text, once, JSON.stringify(once)]) {
    expect(mayHoldCredentials(spelled)).toBe(true);
    const result = redact(spelled);
    expect(result).not.toContain(secret);
    expect(result).toContain('db.invalid');
    expect(redact(result)).toBe(result);
  }
}

test.each([
  'redis://app:[^@db.invalid](mailto:^@db.invalid)/0',
  'redis://app:ab![^@db.invalid:1/0](mailto:^@db.invalid:1/0)',
  'redis://app:[^@db.invalid|mailto:^@db.invalid]/0',
  'redis://app:^@db.invalid<mailto:^@db.invalid>/0',
  'redis://app:^@db.invalid <mailto:^@db.invalid>/0',
  'redis://app:<mailto:^@db.invalid|^@db.invalid>/0',
  'redis://app:<a href="mailto:^@db.invalid">^@db.invalid</a>/0',
  'redis://app:[REDACTED password]@db.invalid](mailto:^@db.invalid)/0',
  'app:[^@db.invalid](mailto:^@db.invalid):5432/shop',
  'dsn := "app:^@tcp(db.invalid:3306)/shop"',
  'DB=app:^@db.invalid:5432',
  'app:^@db.invalid/shop',
  'jdbc:oracle:thin:app/^@db.invalid:1521:shop',
  'Server=db.invalid;User Id=sa;Password=^;Encrypt=true',
  'Password = ^; Data Source = db.invalid',
  'Driver={SQL Server};Server=db.invalid;PWD={^;x}',
  'host=db.invalid password=^ dbname=shop',
  "host=db.invalid password='^ x'",
  'AccountName=a;AccountKey=^==;EndpointSuffix=db.invalid',
  'https:\\/\\/db.invalid\\/?user=a\\u0026password=^',
  'redis://app:^\\u0040db.invalid',
])('the password goes from %s', (form) => {
  expectGone(form, PASSWORD);
  expectGone(form, ['sun', 'flower7'].join(''));
});

test.each([
  'https://^@db.invalid/a.git',
  'https://^:x-oauth-basic@db.invalid/a.git',
  'https://^:@db.invalid',
  'https://[^@db.invalid](mailto:^@db.invalid)/a.git',
])('the token goes from %s', (form) => expectGone(form, TOKEN));

test.each([
  'ssh://git@host.invalid/a https://deploymentaccount2024@host.invalid https://first.middle.lastname@host.invalid',
  '[ann@host.invalid](mailto:ann@host.invalid) mailto:ann@host.invalid/x cc:ann@host.invalid',
  'redis://app:[password@db.invalid](mailto:password@db.invalid)',
  '"%s:%s@tcp(%s)/%s" root@tcp(host)/db user:password@tcp(host)/db node:20@sha256:00 npm:left@1.0/x',
  'Server=a;Password={0}; Server=a;Password=$PASS; "Server=a;Password=" + secret + ";"',
  'host=%s password=%s dbname=%s',
])('%s stays', (text) => {
  expect(redact(text)).toBe(text);
});

test("a field's name marks its value", () => {
  expect(JSON.parse(redactedJson({ password: PASSWORD, key: 'SHOP-1234' }))).toEqual({
    password: '[REDACTED secret value]',
    key: 'SHOP-1234',
  });
});

test("no output has a password that Jira's editor made a link of", async () => {
  const address = `${PASSWORD}@db.invalid`;
  const marks = [{ type: 'code' }, { type: 'link', attrs: { href: `mailto:${address}` } }];
  const paragraph = (own: unknown[]) => ({
    type: 'paragraph',
    content: [
      { type: 'text', text: 'redis://app:' },
      { type: 'text', text: address, marks: own },
    ],
  });
  const descriptions = [
    { type: 'doc', content: [paragraph(marks.slice(1))] },
    { type: 'doc', content: [paragraph(marks)] },
    `redis://app:[${address}|mailto:${address}]`,
  ];
  const issues = descriptions.map((description, at) => ({ key: `A-${at}`, fields: { summary: 'Slow', description } }));
  const repo = repository({ 'a.ts': 'a' });
  await batch({ repo, issues: Buffer.from(JSON.stringify({ issues })) });
  const output = outputOf(outFolder(repo));
  expect(output['packs/A-2.md']).toContain('[REDACTED password]');
  expect(JSON.stringify(output)).not.toContain(PASSWORD);
});
