import pg from 'pg';
import { Client } from '../support/client.ts';
import { startInstance } from '../support/instance.ts';
import { medians, report } from './measure.ts';

/** 2,000 projects of 20 issues with five texts each, of 60 words from 20,000. Some words are far more common. */
const FILL = `
  SELECT setseed(0.5);
  INSERT INTO project (group_id, name, start_date, end_date)
  SELECT group_id, 'Project ' || n, start_date, end_date FROM project, generate_series(2, 2000) n;
  INSERT INTO issue_status
  SELECT (jsonb_populate_record(status, jsonb_build_object('project_id', project.id))).*
  FROM issue_status status, project WHERE project.id <> status.project_id;
  INSERT INTO node (project_id, kind) SELECT id, 'ISSUE' FROM project, generate_series(1, 20);
  INSERT INTO issue (id, project_id, name) SELECT id, project_id, 'Finding ' || id FROM node WHERE kind = 'ISSUE';
  DROP INDEX text_markdown_search;
  INSERT INTO text (project_id, node_id, field, markdown)
  SELECT project_id, id, field,
         (SELECT translate(string_agg(left(md5(floor(20000 * random() ^ 3)::text), 7), ' '), '0123456789', 'hilmnorstu')
          FROM generate_series(1, 60) WHERE id > 0 AND field <> '')
         || CASE WHEN random() < 0.0005 THEN ' A kerberoasting attack.' ELSE '' END
         || CASE WHEN random() < 0.02 THEN ' It gave domain administrator rights.' ELSE '' END
  FROM issue, unnest(ARRAY['generalDescription', 'risksDescription', 'technicalDescription',
                           'reproduceDescription', 'recommendations']) field;
  CREATE INDEX text_markdown_search ON text USING gin (markdown gin_trgm_ops);
  INSERT INTO project_member (project_id, user_id, role)
  SELECT id, (SELECT user_id FROM project_member LIMIT 1), 'EDIT' FROM project ON CONFLICT DO NOTHING`;

/** Only the one table that has texts here, with the membership, the count, a page and its excerpts. */
const BY_HAND = `
  WITH found AS MATERIALIZED (SELECT node_id, id, project_id FROM text WHERE markdown ILIKE '%' || $2 || '%')
  SELECT hit.*, issue.name, project.name AS project,
         substr(markdown, greatest(strpos(lower(markdown), $2) - 60, 1), 240) AS excerpt
  FROM (
    SELECT node_id, (array_agg(id))[1] AS text_id, count(*) OVER () AS total
    FROM found JOIN project_member USING (project_id)
    WHERE user_id = $1
    GROUP BY node_id ORDER BY node_id DESC LIMIT 25
  ) hit
  JOIN text ON text.id = text_id
  JOIN issue ON issue.id = hit.node_id
  JOIN project ON project.id = issue.project_id`;

const PAGE = `query ($text: String!) { searchTexts(text: $text, first: 25) {
  totalCount
  nodes { kind title excerpt createdAt path issue { id risk } project { uuid name archivedAt } }
} }`;

export async function run() {
  const instance = await startInstance();
  const db = new pg.Client(instance.databaseUrl);
  try {
    const tester = await (await Client.admin(instance)).addUser();
    await tester.createProject();
    await db.connect();
    await db.query(FILL);
    await db.query('VACUUM ANALYZE');
    for (const words of ['kerberoasting', 'administrator', 'domain administrator']) {
      const byHand = () => db.query(BY_HAND, [tester.user.uuid, words]);
      const search = () => tester.graphql(PAGE, { text: `"${words}"` });
      const { totalCount } = (await search()).searchTexts;
      const expected = Number((await byHand()).rows[0].total);
      if (totalCount !== expected) throw new Error(`${totalCount} hits, not ${expected}`);
      const [baselineSeconds, seconds] = await medians(41, byHand, search);
      report({ name: `"${words}", ${totalCount} hits`, seconds, baselineSeconds, target: 3 });
    }
  } finally {
    await db.end();
    await instance.stop();
  }
}
