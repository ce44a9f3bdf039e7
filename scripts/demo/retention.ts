import type { Api, Entity } from './api.ts';
import { hostsNamed } from './network.ts';
import { nmapScan } from './scans.ts';

const DAY_MS = 86_400_000;

interface Subjects {
  clientId: string;
  expiring: Entity;
  held: Entity;
}

/** Policies that leave the demo's projects alone, one that is about to go, and a hold. */
export async function showRetention(
  admin: Api,
  lead: Api,
  { clientId, expiring, held }: Subjects,
): Promise<void> {
  await lead.mutate('placeHold', {
    projectId: held.id,
    reason: "The client's insurer has asked us to keep the evidence.",
  });
  await lead.mutate('setProjectArchived', { projectId: held.id, isArchived: true });
  await admin.mutate('setRetentionPolicy', {
    clientId,
    projectDays: 365,
    credentialDays: 180,
    scanDays: 365,
  });
  await admin.mutate('setRetentionPolicy', {
    projectDays: 730,
    credentialDays: 365,
    scanDays: 365,
  });
  const eraseOn = new Date(Date.now() + 31 * DAY_MS).toISOString().slice(0, 10);
  await lead.mutate('setErasureDate', { projectId: expiring.id, eraseOn });
}

/** Fills a project, and gives the function that erases it and so leaves a certificate. */
export async function prepareErasure(
  admin: Api,
  lead: Api,
  project: Entity,
): Promise<() => Promise<unknown>> {
  const projectId = project.id;
  await lead.importScan(
    project,
    'shop.xml',
    nmapScan(hostsNamed('web'), new Date(Date.now() - 795 * DAY_MS)),
  );
  await lead.mutate('createIssue', { projectId, name: 'The shop shows stack traces' });
  return () => admin.mutate('eraseNow', { projectId, part: 'PROJECT' });
}
