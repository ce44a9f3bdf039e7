import type { Client } from './client.ts';

async function statementsSoFar(admin: Client) {
  const metrics = await (await admin.send('GET', '/api/metrics')).text();
  return Number(/^redoubt_sql_statements_total (\d+)/m.exec(metrics)[1]);
}

async function costOf(admin: Client, work: () => Promise<unknown>) {
  const before = await statementsSoFar(admin);
  await work();
  return (await statementsSoFar(admin)) - before;
}

const MAX_ROUNDS = 20;
const isSettled = (counts: number[]) =>
  counts.filter((count) => count === Math.min(...counts)).length >= 4;

/**
 * The SQL statements that `work` costs the server, on an instance that nobody else is using.
 * The server's chores add some now and then, so it goes on until the least count has recurred.
 * Reading the counter costs statements too. Those runs lie between the others, because one chore
 * outlasts several of them in a row.
 */
export async function countStatements(admin: Client, work: () => Promise<unknown>) {
  const busy = [];
  const idle = [];
  while (busy.length < MAX_ROUNDS && !(isSettled(busy) && isSettled(idle))) {
    busy.push(await costOf(admin, work));
    idle.push(await costOf(admin, async () => undefined));
  }
  return Math.min(...busy) - Math.min(...idle);
}
