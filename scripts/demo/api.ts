import { setTimeout as sleep } from 'node:timers/promises';
import { DEMO_PASSWORD } from './people.ts';

export interface Entity {
  id: string;
  uuid: string;
}

const POLL_MS = 100;

/** One demo user. The demo is filled through the APIs, so it holds only what people could make. */
export class Api {
  readonly #url: string;
  #cookie = '';
  user: Entity = { id: '', uuid: '' };

  constructor(url: string) {
    this.#url = url;
  }

  static async signIn(url: string, userLogin: string): Promise<Api> {
    const api = new Api(url);
    await api.rest('POST', '/session', { userLogin, userPassword: DEMO_PASSWORD });
    api.user = await api.query<Entity>('viewer { id uuid }');
    return api;
  }

  async #send<Reply>(method: string, path: string, body: unknown): Promise<Reply> {
    const isJson = body !== undefined && !(body instanceof FormData || body instanceof Blob);
    const response = await fetch(this.#url + path, {
      method,
      headers: { cookie: this.#cookie, ...(isJson && { 'content-type': 'application/json' }) },
      body: isJson ? JSON.stringify(body) : body,
    });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    this.#cookie = response.headers.getSetCookie()[0]?.split(';')[0] ?? this.#cookie;
    return (response.status === 204 ? undefined : await response.json()) as Reply;
  }

  rest<Reply>(method: string, path: string, body?: unknown): Promise<Reply> {
    return this.#send(method, `/api${path}`, body);
  }

  async #graphql<Result>(query: string, variables?: object): Promise<Result> {
    type Reply = { data: { result: Result }; errors?: unknown };
    const { data, errors } = await this.#send<Reply>('POST', '/graphql', { query, variables });
    if (errors) throw new Error(`${query}: ${JSON.stringify(errors)}`);
    return data.result;
  }

  /** The value of one root field, given with its selection. */
  query<Result>(field: string): Promise<Result> {
    return this.#graphql(`{ result: ${field} }`);
  }

  async mutate<Payload>(name: string, input: object, selection: string = ''): Promise<Payload> {
    const inputType = `${name.charAt(0).toUpperCase()}${name.slice(1)}Input!`;
    const payload = await this.#graphql<Payload & { error?: { message: string } }>(
      `mutation ($input: ${inputType}) {
        result: ${name}(input: $input) { ${selection} error { message } }
      }`,
      { input },
    );
    if (payload.error) throw new Error(`${name}: ${payload.error.message}`);
    return payload;
  }

  /** As this user's assistant would. The reply is a stream of one event. */
  async callTool(token: string, name: string, input: object): Promise<void> {
    const response = await fetch(`${this.#url}/mcp`, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${token}`,
        accept: 'application/json, text/event-stream',
        'content-type': 'application/json',
      },
      body: JSON.stringify({
        jsonrpc: '2.0',
        id: 1,
        method: 'tools/call',
        params: { name, arguments: input },
      }),
    });
    const reply = await response.text();
    if (!response.ok || /"(isError|error)":/.test(reply)) throw new Error(`${name}: ${reply}`);
  }

  upload<Reply>(path: string, file: File, fields: Record<string, string> = {}): Promise<Reply> {
    const form = new FormData();
    for (const [name, value] of Object.entries(fields)) form.set(name, value);
    form.set('file', file);
    return this.rest('POST', path, form);
  }

  async importScan(project: Entity, filename: string, content: string): Promise<void> {
    const path = `/project/${project.uuid}`;
    const file = new File([content], filename);
    const { taskId } = await this.upload<{ taskId: string }>(`${path}/graph`, file);
    await this.awaitTask(project, taskId);
  }

  async awaitTask(project: Entity, taskId: string): Promise<void> {
    const path = `/project/${project.uuid}`;
    for (;;) {
      type Task = { state: string; exc_message: string | null };
      const { state, exc_message } = await this.rest<Task>('GET', `${path}/tasks/${taskId}`);
      if (state === 'SUCCESS') return;
      if (state === 'FAILED') throw new Error(`A task failed: ${exc_message}`);
      await sleep(POLL_MS);
    }
  }
}
