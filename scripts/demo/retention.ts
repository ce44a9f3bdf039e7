import type { Api, Entity } from './api.ts';

const DAY_MS = 86_400_000;

interface Subjects {
  clientId: string;
  expiring: Entity;
  held: Entity;
  erased: Entity;
}

/** Policies that leave the demo's projects alone, one that is about to go, a hold and a certificate. */
export async function showRetention(
  admin: Api,
  lead: Api,
  { clientId, expiring, held, erased }: Subjects,
): Promise<void> {
  await admin.mutate('eraseNow', { projectId: erased.id, part: 'PROJECT' });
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
