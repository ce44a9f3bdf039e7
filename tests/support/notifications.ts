import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from './client.ts';
import type { InstanceInfo } from './instance.ts';

export const NOTIFICATION_BACKLOG = `
  SELECT FROM event_counter counter LEFT JOIN notification_cursor done USING (project_id)
  WHERE counter.sequence > coalesce(done.sequence, 0)`;

/** Waits until every event so far, of one project or of all, has made its notifications. */
export async function notificationsDelivered(instance: InstanceInfo, projectId?: string) {
  const backlog = `${NOTIFICATION_BACKLOG} AND ($1::uuid IS NULL OR project_id = $1)`;
  while ((await sql(instance, backlog, [projectId])).length > 0) await sleep(100);
}
