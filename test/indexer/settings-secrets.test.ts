// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the references of settings files
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pack } from '../../src/index.js';
import { formOf, readText } from '../../src/indexer/parse/read-text.js';
import { check, indexFile } from '../support/repository.js';

// Built from pieces, so that no scanner takes this file for a leak.
const RANDOM = ['Hk4', 'nB8s', 'Wd2y', 'Qe6'].join('');
const PASSWORDS = [RANDOM, ['sun', 'flower'].join(''), ['w1nter', '#$24!'].join(''), ['90', '4417'].join('')];
const MARKER = '[REDACTED secret value]';

function indexed(path: string, text: string) {
  const bytes = Buffer.from(text);
  return readText(bytes, formOf(path, bytes, false))!.text;
}

test.each([
  ['app.yml', 'db:\n  password: ^\n  pool: 4\n'],
  ['app.yml', 'db:\n  password: ^ # rotated in May\n'],
  ['app.yml', "# password: '^'\n"],
  ['app.yml', 'db: { user: shop, password: ^, pool: 4 }'],
  ['app.yml', 'password: &shared ^\nother: 1'],
  ['app.yml', 'password: >-\n  ^\nother: 1'],
  ['app.yml.example', 'clientSecret: "^"'],
  ['compose.yaml', 'environment:\n  - POSTGRES_PASSWORD=^\n  - "REDIS_PASS=^"\n'],
  ['pod.yaml', 'env:\n  - name: DB_PASSWORD\n    value: ^\n'],
  ['task.json', '[{"name": "DB_PASSWORD", "value": "^"}]'],
  ['appsettings.json', '{"Smtp":{"Password":"^","Port":25}}'],
  ['stack.json', '{"body": "{\\"password\\":\\"^\\"}"}'],
  ['mail.properties', 'mail.password=^\nmail.host=h'],
  ['app.toml', '[db]\npassword = "^"\npassphrase = """^"""'],
  ['app.ini', '[db]\npasswd = ^ ; ours\n'],
  ['redis.conf', 'port 1\nrequirepass ^\n'],
  ['Dockerfile', 'ENV DB_PASSWORD ^\nENV A=1 SMTP_PASS=^ B=2\n'],
  ['settings.xml', '<server><password>^</password><passphrase><![CDATA[^]]></passphrase></server>'],
  ['Web.config', '<add key="SmtpPassword" value="^"/><user password="^"/>'],
  ['beans.xml', '<property name="password">^</property><property name="password">\n<value>^</value></property>'],
  ['Info.plist', '<key>Password</key>\n<string>^</string>'],
  ['shop/settings.py', "DATABASES = {'PASSWORD': '^'}\nSECRET_KEY = '^'"],
  ['wp-config.php', "define( 'DB_PASSWORD', '^' );"],
  ['build.gradle', 'storePassword "^"'],
])('any password goes from %s: %j', (path, form) => {
  for (const password of PASSWORDS)
    expect(indexed(path, form.split('^').join(password))).toBe(form.replaceAll('^', MARKER));
});

test.each([
  ['app.yml', 'password: ${DB_PASSWORD:-^}'],
  ['app.yml', 'api_key: ^\nauthToken: ^'],
  ['notes.md', 'It fails with\n\n    password: ^\n'],
  ['notes.md', 'The log says {\\"user\\":\\"a\\",\\"password\\":\\"^\\"} and {\\\\\\"token\\\\\\": \\\\\\"^\\\\\\"}'],
  ['notes.md', '{&quot;api_key&quot;:&quot;^&quot;} {\\u0022password\\u0022:\\u0022^\\u0022}'],
  ['run.sh', 'export DB_PASSWORD=^\nclient --password=^'],
  ['a.py', 'connect(password="^")'],
])('a random value goes from %s: %j', (path, form) => {
  expect(indexed(path, form.replaceAll('^', RANDOM))).toBe(form.replaceAll('^', MARKER));
});

test.each([
  ['a.py', 'password = form.password\npassword = sha256(raw)\nlogin(password="secret")\ntoken = base64Token'],
  ['a.py', 'def check(password=None, user=None): pass'],
  ['a.ts', 'user = name; password = form.password; type A = { password: string; token: Uint8Array }'],
  ['settings.py', 'PASSWORD = os.environ["DB_PASSWORD"]\nSECRET_KEY = secret\nEMAIL_PASSWORD = ""'],
  ['app.yml', 'password: ${DB_PASSWORD}\npwd: $DB_PASSWORD\npass: "{{ vault_pass }}"\nsecret: ${{ secrets.A }}'],
  ['app.yml', 'password: <%= ENV["A"] %>\npass: !vault |\npwd: *shared\nsecret: changeme\npasswd: ENC(abc)'],
  ['app.yml', 'password:\n  type: string\npassword_file: /run/a\nsecret: /run/secrets/db\nuse_password: always'],
  ['app.yml', 'id-token: write\nexistingSecret: db-login\nbypass: cache\nmax_token: 4096\npassword: null # none'],
  ['pod.yaml', '- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef:\n      key: password\n'],
  ['package.json', '{"a-password": "^1.7.0", "description": "First pass: sort them"}'],
  ['schema.json', '{"password": {"type": "string"}, "secret": ["a"], "pass": true}'],
  ['pom.xml', '<password>${db.password}</password><password/><password></password><pwd>@db.pwd@</pwd>'],
  ['locales/sw.json', '{"password": "Nenosiri"}'],
  ['messages_tr.properties', 'login.password=Sifre'],
  ['res/values-id/strings.xml', '<string name="password">Sandi</string>'],
  ['ui.json', '{"password": "Password", "a": {"password": "Enter your password"}, "b": {"password": "Contraseña"}}'],
])('%s stays: %j', (path, text) => {
  expect(indexed(path, text)).toBe(text);
});

test('a password in settings reaches neither the pack nor the index, and its line is told', async () => {
  const { repo, handle, compile, problems } = await check({ 'app.yml': `pool: 4\npassword: ${PASSWORDS[1]}\n` });
  expect(pack(handle, compile({ paths: ['app.yml'] }))).toContain(`pool: 4\npassword: ${MARKER}\n`);
  expect(readFileSync(indexFile(repo), 'latin1')).not.toContain(PASSWORDS[1]);
  expect(problems).toEqual(['app.yml:2 warning credential_redacted']);
});
