// Drives a built package, this checkout's or a release's, from the outside.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import Database from 'better-sqlite3';
import { DEADLINE } from '../support/deadline.js';

const commandOf = (build) => join(build, 'dist/bin/devcontext.js');

/** Throws unless the command exits with `status`. */
export function runBuild(build, cwd, args, { input, status = 0 } = {}) {
  const result = spawnSync(process.execPath, [commandOf(build), ...args], {
    ...DEADLINE,
    cwd,
    input,
    encoding: 'utf8',
  });
  if (result.status !== status) throw new Error(`${args.join(' ')}: exit ${result.status}: ${result.stderr}`);
  return result;
}

export const jsonFrom = (build, cwd, args, options) =>
  JSON.parse(runBuild(build, cwd, [...args, '--format', 'json'], options).stdout);

/** Gives `work` a function that calls a tool for its text, the list of tools, and one that calls a tool for its data. */
export async function withServer(build, cwd, args, work) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [commandOf(build), 'mcp', ...args],
      cwd,
      stderr: 'ignore',
    }),
  );
  const reply = async (name, input) => {
    const { content, structuredContent, isError } = await client.callTool({ name, arguments: input });
    if (isError) throw new Error(`${name}: ${content[0].text}`);
    return { text: content[0].text, data: structuredContent };
  };
  const textOf = async (name, input) => (await reply(name, input)).text;
  const dataOf = async (name, input) => (await reply(name, input)).data;
  try {
    return await work(textOf, (await client.listTools()).tools, dataOf);
  } finally {
    await client.close();
  }
}

export function withDatabase(file, work) {
  const database = new Database(file, { readonly: true });
  try {
    return work(database);
  } finally {
    database.close();
  }
}

export function viewsOf(file, read) {
  return withDatabase(file, (database) => {
    const names = database.prepare("SELECT name FROM sqlite_schema WHERE type = 'view' ORDER BY 1").pluck().all();
    return Object.fromEntries(names.map((name) => [name, read(database.prepare(`SELECT * FROM ${name}`))]));
  });
}
