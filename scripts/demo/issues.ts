import { readFile } from 'node:fs/promises';
import type { Api, Entity } from './api.ts';
import { askAssistant } from './assistant.ts';
import { type DemoFinding, FINDINGS } from './findings.ts';
import { hostsNamed } from './network.ts';
import { review } from './review.ts';

export interface Team {
  lead: Api;
  web: Api;
  network: Api;
}

const STATUSES = [
  'ready',
  'ready',
  'verified',
  'ready',
  'retest_required',
  'ready',
  'fix_confirmed',
];
const WEB_PORTS = [443, 8080];

async function writeUp(author: Api, project: Entity, finding: DemoFinding): Promise<Entity> {
  const { template, hosts, port, screenshot, observation } = finding;
  const { issue } = await author.mutate<{ issue: Entity }>(
    'createIssue',
    {
      projectId: project.id,
      name: template,
      assigneeId: author.user.id,
      assets: hostsNamed(hosts).map(({ address, name }) => ({
        address,
        hostname: name,
        port,
        protocol: 'tcp',
      })),
    },
    'issue { id uuid }',
  );
  const { nodes } = await author.query<{ nodes: Entity[] }>(
    `issueTemplates(filter: { search: ${JSON.stringify(template)} }) { nodes { id } }`,
  );
  await author.mutate('applyIssueTemplate', { issueId: issue.id, templateId: nodes[0]?.id });

  const filename = `${screenshot}.png`;
  const picture = await readFile(new URL(`screenshots/${filename}`, import.meta.url));
  const { uuid } = await author.upload<Entity>(
    `/project/${project.uuid}/graph/file_node`,
    new File([picture], filename),
    { nodeId: issue.uuid },
  );
  const markdown = `${observation}\n\n![Evidence from ${hostsNamed(hosts)[0]?.name}](/api/files/${uuid})`;
  const texts = [{ field: 'technicalDescription', markdown }];
  await author.mutate('updateIssue', { issueId: issue.id, texts });
  return issue;
}

const INJECTED_SEARCH = {
  request:
    "GET /orders?q='%20UNION%20SELECT%20email,1%20FROM%20users-- HTTP/1.1\nHost: shop.corp.example",
  response:
    'HTTP/1.1 200 OK\nContent-Type: application/json\n\n[{"order":"test@shop.example","total":1}]',
};

async function discuss({ lead, web }: Team, issue: Entity): Promise<void> {
  const post = (author: Api, text: string, parentUuid?: string): Promise<{ message: Entity }> =>
    author.mutate('postMessage', { issueId: issue.id, text, parentUuid }, 'message { uuid }');
  const mention = `[@Lead tester](mention:${lead.user.uuid})`;
  const { message } = await post(web, `${mention} this one should not wait for the report.`);
  await post(lead, 'Agreed. I will publish it to the client at once.', message.uuid);
}

/** `meanwhile` runs after each issue, so that other work is spread over the same days. */
export async function writeIssues(
  team: Team,
  project: Entity,
  meanwhile: () => Promise<void>,
): Promise<void> {
  for (const [index, finding] of FINDINGS.entries()) {
    const author = WEB_PORTS.includes(finding.port) ? team.web : team.network;
    const issue = await writeUp(author, project, finding);
    if (index === 0)
      await author.mutate('addHttpRequest', { parentId: issue.id, ...INJECTED_SEARCH });
    const status = STATUSES[index % STATUSES.length];
    await team.lead.mutate('updateIssue', {
      issueId: issue.id,
      status,
    });
    await review(team.lead, author, issue, index);
    if (index === 0) await discuss(team, issue);
    if (index === 1) await askAssistant(author, project, issue);
    await meanwhile();
  }
}
