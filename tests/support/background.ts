import { setTimeout as sleep } from 'node:timers/promises';
import type pg from 'pg';
import { sql } from './client.ts';
import type { InstanceInfo } from './instance.ts';

export const PROJECT_BACKLOG = `SELECT FROM project WHERE deleted_at IS NOT NULL
  UNION ALL SELECT FROM project_transfer WHERE finished_at IS NULL`;

/** Waits until every deleted project is erased, and every project file is written or read. */
export async function backgroundDone(instance: InstanceInfo) {
  while ((await sql(instance, PROJECT_BACKLOG)).length > 0) await sleep(50);
}

/**
 * Gives a function that waits until none of the backlogs has a row, and then gives the `columns`.
 * It is one prepared statement, since its callers ask thousands of times.
 */
export function readerAtRest(db: pg.Client, backlogs: string[], columns: string) {
  const text = `SELECT ${columns} WHERE NOT EXISTS (${backlogs.join(' UNION ALL ')})`;
  return async (...values: unknown[]) => {
    for (;;) {
      const [row] = (await db.query({ name: 'at-rest', text, values })).rows;
      if (row) return row;
      await sleep(50);
    }
  };
}
