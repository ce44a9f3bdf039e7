import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from './client.ts';
import type { InstanceInfo } from './instance.ts';

export interface Received {
  method: string;
  url: URL;
  headers: IncomingMessage['headers'];
  body: Buffer;
}

export function sendJson(response: ServerResponse, status: number, body?: unknown, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(JSON.stringify(body));
}

/** The frame of a stand-in for another system. It keeps every request that it gets. */
export async function serveOnLoopback(
  answer: (request: Received, response: ServerResponse) => unknown,
) {
  const requests: Received[] = [];
  const server = createServer(async (incoming, response) => {
    const { method = '', headers } = incoming;
    const body = await buffer(incoming).catch(() => null);
    if (!body) return;
    const request = { method, headers, body, url: new URL(incoming.url ?? '', url) };
    requests.push(request);
    await answer(request, response);
  });
  // A stand-in that a whole file shares is never closed, and must not keep the process alive.
  server.unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    requests,
    async close() {
      server.closeAllConnections();
      await new Promise((done) => server.close(done));
    },
  };
}

const UNCOLLECTED_EVENTS = `
  SELECT FROM event_counter counter JOIN outbound_cursor done USING (project_id)
  WHERE counter.sequence > done.sequence`;

/** Those, and what is due to webhooks and Jira. */
export const OUTBOUND_BACKLOG = `${UNCOLLECTED_EVENTS}
  UNION ALL SELECT FROM webhook_delivery JOIN webhook ON webhook.id = webhook_id
  WHERE state = 'PENDING' AND is_enabled
  UNION ALL SELECT FROM jira_ticket WHERE state = 'QUEUED'`;

/** Waits until every event so far has been turned into sends and deliveries. */
export async function eventsCollected(instance: InstanceInfo) {
  while ((await sql(instance, UNCOLLECTED_EVENTS)).length > 0) await sleep(100);
}
