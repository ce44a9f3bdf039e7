import type { Api, Entity } from './api.ts';

const ACCESS_POINT = { address: '10.30.0.2', port: 443, protocol: 'tcp' };

const FINDINGS = [
  {
    name: 'Guests reach the warehouse network',
    description: 'The guest network routes to the scanners and printers of the warehouse.',
    advice: 'Allow guests to reach only the internet.',
    criticality: 3,
  },
  {
    name: 'One passphrase for all warehouse devices',
    description: 'Every device joins with the same passphrase, which former staff still know.',
    advice: 'Give each device a certificate, and use WPA3-Enterprise.',
    criticality: 3,
  },
  {
    name: 'Access points accept WPS',
    description: 'The eight digits of a WPS PIN can be guessed within hours.',
    advice: 'Turn WPS off.',
    criticality: 2,
  },
  {
    name: 'Outdated firmware on the controller',
    description: 'The controller has had no update for two years.',
    advice: 'Install the current firmware, and plan regular updates.',
    criticality: 1,
  },
];

const NEW_FINDING = {
  name: 'The guest portal is served without TLS',
  description: 'Guests send their voucher and their e-mail address in the clear.',
  advice: 'Serve the portal over HTTPS only.',
  criticality: 2,
};

async function report(
  lead: Api,
  project: Entity,
  { name, description, advice, criticality }: typeof NEW_FINDING,
): Promise<void> {
  await lead.mutate('createIssue', {
    ...{ projectId: project.id, name, criticality, probability: 2, status: 'ready' },
    assets: [ACCESS_POINT],
    texts: [
      { field: 'generalDescription', markdown: description },
      { field: 'recommendations', markdown: advice },
    ],
  });
}

async function deliver(lead: Api, project: Entity): Promise<void> {
  const markdown = 'A guest can reach the warehouse, whose devices all share one passphrase.';
  await lead.mutate('createReportSection', { projectId: project.id, kind: 'SUMMARY', markdown });
  const path = `/project/${project.uuid}`;
  await lead.rest('POST', `${path}/report/versions`, {});
  for (const { taskId } of await lead.rest<{ taskId: string }[]>('GET', `${path}/tasks`))
    await lead.awaitTask(project, taskId);
  await lead.rest('POST', `${path}/report/versions/1/publication`, { withFindings: false });
}

/** Gives a finished project its findings and its published report, and a follow-up that has verified all but one. */
export async function followUp(
  lead: Api,
  finished: Entity,
  dates: { startDate: string; endDate: string },
): Promise<void> {
  for (const finding of FINDINGS) await report(lead, finished, finding);
  await deliver(lead, finished);
  const { project } = await lead.mutate<{
    project: Entity & { predecessors: { nodes: Entity[] } };
  }>(
    'startFollowUp',
    { projectId: finished.id, name: 'Wireless follow-up', ...dates },
    'project { id predecessors { nodes { id } } }',
  );
  const [guests, passphrase, wps] = project.predecessors.nodes.map(({ id }) => id);
  await lead.mutate('judgePredecessors', {
    ...{ projectId: project.id, predecessorIds: [guests, wps], verdict: 'RESOLVED' },
    note: 'The original steps no longer work.',
  });
  const { issue } = await lead.mutate<{ issue: Entity }>(
    'repeatPredecessor',
    { predecessorId: passphrase },
    'issue { id }',
  );
  await lead.mutate('updateIssue', { issueId: issue.id, status: 'ready' });
  await report(lead, project, NEW_FINDING);
}
