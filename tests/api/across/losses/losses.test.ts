import * as fc from 'fast-check';
import pg from 'pg';
import { afterAll, expect, test } from 'vitest';
import { Client } from '../../../support/client.ts';
import { addFinding, startFollowUp } from '../../../support/follow-ups.ts';
import { sharedInstance } from '../../../support/instance.ts';
import { ACTIONS, restore, type World } from './actions.ts';
import { Model } from './model.ts';
import { outlineOf, readIssues } from './state.ts';

const SEED = Number(process.env.LOSSES_SEED ?? 1);
const RUNS = Number(process.env.LOSSES_RUNS ?? 5);
const STEPS = 40;

const anyStep = fc.record({
  name: fc.constantFrom(
    ...Object.entries(ACTIONS).flatMap(([name, { weight }]) => Array(weight).fill(name)),
  ),
  choices: fc.array(fc.nat(1000), { minLength: 12, maxLength: 12 }),
  isTakenBack: fc.constantFrom(false, false, true),
});
const anySequence = fc.noBias(fc.array(anyStep, { minLength: STEPS, maxLength: STEPS }));
// The spare ones are played only while an action has not come up, which each new action may cause.
const sequences = await fc.sample(anySequence, { seed: SEED, numRuns: RUNS * 3 });

const pool = new pg.Pool({ connectionString: sharedInstance().databaseUrl });
afterAll(() => pool.end());

class NothingToPick extends Error {}

const evidenceIn = (issues) =>
  issues.flatMap(({ assets }) => assets.map(({ evidence }) => evidence));

async function verify(world: World) {
  world.issues = await world.read();
  const download = async (address: string) => (await world.client.send('GET', address)).text();
  await world.model.verify(world.issues, download);
  const log = await pool.query('SELECT remark FROM log_entry WHERE project_id = $1', [
    world.project.uuid,
  ]);
  const words = log.rows.flatMap(({ remark }) => remark?.split(' ') ?? []);
  expect(words.sort(), 'remarks in the log').toEqual(world.model.logged.toSorted());
}

/** Says whether there was anything to do it to. */
async function play(world: World, { name, choices, isTakenBack }) {
  const before = world.issues;
  let count = 0;
  world.pick = (items) => {
    if (items.length === 0) throw new NothingToPick();
    return items[choices[count++ % choices.length] % items.length];
  };
  const action = ACTIONS[name];
  const takeBack = await action.run(world).catch((error) => {
    if (error instanceof NothingToPick) return null;
    throw error;
  });
  if (takeBack === null) return false;

  await verify(world);
  if (!action.removesEvidence) {
    const written = evidenceIn(before.filter(({ isWorkedOn }) => isWorkedOn));
    expect(evidenceIn(world.issues), 'evidence').toEqual(expect.arrayContaining(written));
  }
  if (takeBack && isTakenBack) {
    await takeBack();
    await verify(world);
    expect(outlineOf(world.issues), 'taken back').toEqual(outlineOf(before));
  }
  return true;
}

test(
  'whatever is done and taken back, nothing that a person entered is lost',
  { timeout: RUNS * 60_000 },
  async () => {
    const client = await Client.admin(sharedInstance());
    const played = new Set<string>();
    const lastTime = await client.createProject();
    for (const name of ['Telnet', 'FTP', 'SNMP']) await addFinding(client, lastTime, name);
    for (const [run, steps] of sequences.entries()) {
      if (run >= RUNS && played.size === Object.keys(ACTIONS).length) break;
      const world = {
        ...{
          client,
          project: await startFollowUp(client, lastTime),
          model: new Model(),
          issues: [],
          pool,
        },
        read: () => readIssues(pool, world.project.uuid),
      } as World;
      const trail: string[] = [];
      try {
        for (const step of [{ ...steps[0], name: 'import', isTakenBack: false }, ...steps]) {
          trail.push(step.name);
          if (await play(world, step)) played.add(step.name);
          else trail.pop();
        }
        trail.push('restore everything');
        const deleted = world.issues.filter(({ isDeleted }) => isDeleted);
        if (deleted.length > 0) await restore(world, deleted);
        await verify(world);
      } catch (error) {
        error.message = `Seed ${SEED}, run ${run}, after ${trail.join(' > ')}: ${error.message}`;
        throw error;
      }
    }
    expect([...played].sort(), 'every action was played').toEqual(Object.keys(ACTIONS).sort());
  },
);
