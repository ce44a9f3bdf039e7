import type { ResourceType } from '../../../api/domain/resources.ts';
import { Fields } from '../input/fields.ts';
import { jsonReader, type JsonObject } from '../input/json.ts';
import type { JsonValue } from '../records.ts';
import { refusingEarlyCut, type Format } from './common/format.ts';
import { codeBlock, labelled, paragraphs, textToMarkdown } from './common/markdown.ts';
import { COMMON_SEVERITIES, cvesIn, cvssOf, cwesIn } from './common/ratings.ts';
import type { FindingDetails, Sink } from './common/sink.ts';

const TYPES = new Map<string, ResourceType>([
  ['container_image', 'CONTAINER_IMAGE'],
  ['repository', 'REPOSITORY'],
  ['filesystem', 'REPOSITORY'],
  ['aws_account', 'CLOUD'],
]);

function describeVulnerability(entry: Fields): FindingDetails {
  const scores = [
    ...entry.all(`CVSS/${entry.text('SeveritySource')}`, 'CVSS/nvd'),
    ...entry.members('CVSS'),
  ];
  const values = ['V3Vector', 'V40Vector', 'V2Vector', 'V3Score'].flatMap((name) =>
    scores.map((score) => score.text(name)),
  );
  return {
    description: textToMarkdown(entry.text('Description')),
    remediation: entry.text('FixedVersion')
      ? 'Update the affected packages to their fixed versions.'
      : '',
    references: entry.texts('PrimaryURL', 'References'),
    cves: cvesIn(entry.text('VulnerabilityID')),
    cwes: cwesIn(...entry.texts('CweIDs')),
    cvss: cvssOf(null, ...values),
  };
}

/** What Trivy found in one target: the system's packages, a lock file or a file of settings. */
function readResult(sink: Sink, resource: string, result: Fields): void {
  const target = result.text('Target');
  const lineOf = (line: string): string => (line && line !== '0' ? `${target}:${line}` : target);
  function report(
    entry: Fields,
    key: string,
    title: string,
    describe: () => FindingDetails,
    place: string,
    evidence: string,
  ): void {
    if (!title && !key) return sink.skipUntitled();
    const rating = sink.rating(COMMON_SEVERITIES, entry.text('Severity'));
    sink.addResourceOccurrence(
      sink.finding(key, title || key, rating, describe),
      resource,
      place,
      evidence,
    );
  }

  for (const entry of result.all('Vulnerabilities')) {
    const [id, name] = [entry.text('VulnerabilityID'), entry.text('PkgName')];
    // The system's target has its version in it, which a rescan must not take for another place.
    const file = result.text('Class') === 'lang-pkgs' ? entry.text('PkgPath') || target : '';
    const versions = {
      Installed: entry.text('InstalledVersion'),
      'Fixed in': entry.text('FixedVersion'),
    };
    const evidence = labelled({
      Vulnerability: id,
      Package: name,
      ...versions,
      Status: entry.text('Status'),
    });
    report(
      entry,
      id,
      entry.text('Title'),
      () => describeVulnerability(entry),
      file ? `${name} in ${file}` : name,
      evidence,
    );
  }
  for (const entry of result.all('Misconfigurations')) {
    const id = entry.text('ID', 'AVDID');
    if (entry.text('Status') === 'PASS') sink.facts.checks.single.set(id, true);
    if (!/^(FAIL)?$/.test(entry.text('Status'))) continue;
    // The lines around a secret in a Dockerfile or a manifest have it in clear.
    const isAboutSecret = /secret|sensitive|password|credential/i.test(entry.text('Title'));
    const lines = isAboutSecret
      ? []
      : entry.all('CauseMetadata/Code/Lines').map((line) => line.raw('Content'));
    const describe = (): FindingDetails => ({
      description: textToMarkdown(entry.text('Description')),
      remediation: textToMarkdown(entry.text('Resolution')),
      references: entry.texts('PrimaryURL', 'References'),
    });
    const evidence = paragraphs(textToMarkdown(entry.text('Message')), codeBlock(lines.join('\n')));
    report(
      entry,
      id,
      entry.text('Title'),
      describe,
      lineOf(entry.text('CauseMetadata/StartLine')),
      evidence,
    );
  }
  // Trivy has put stars in place of each secret.
  for (const entry of result.all('Secrets')) {
    const describe = (): FindingDetails => ({
      description: 'A secret is stored in a file, where anyone who gets the file can read it.',
      remediation: 'Revoke the secret, and supply its successor at run time.',
      cwes: ['CWE-798'],
    });
    report(
      entry,
      entry.text('RuleID'),
      entry.text('Title'),
      describe,
      lineOf(entry.text('StartLine')),
      codeBlock(entry.raw('Match')),
    );
  }
  for (const entry of result.all('Licenses')) {
    const name = entry.text('Name');
    if (/^(notice|permissive|unencumbered)$/.test(entry.text('Category'))) continue;
    const describe = (): FindingDetails => ({
      description: 'A component has a licence that may restrict its use.',
      references: entry.texts('Link'),
    });
    report(
      entry,
      name,
      `Licence ${name}`,
      describe,
      entry.text('PkgName', 'FilePath'),
      labelled({ Category: entry.text('Category') }),
    );
  }
}

function noteArtifact(
  sink: Sink,
  { ArtifactName = null, ArtifactType = null }: JsonObject,
): string {
  const artifact = Fields.ofJson({ name: ArtifactName, type: ArtifactType });
  const name = artifact
    .text('name')
    .replace(/^\.?\/?$/, 'Source code')
    .replace(/^\w+:\/\/([^/]*@)?/, '');
  sink.cover();
  return sink.noteResource(name, { type: TYPES.get(artifact.text('type')) });
}

/** An object of a Kubernetes cluster, with the results for it and its images. */
function readWorkload(sink: Sink, json: JsonValue, { ClusterName }: JsonObject): void {
  const workload = Fields.ofJson(json);
  const cluster = sink.noteResource(
    (typeof ClusterName === 'string' && ClusterName.trim()) || 'Cluster',
    { type: 'CLOUD' },
  );
  const name = [cluster, ...workload.texts('Namespace', 'Kind', 'Name')].join('/');
  if (workload.text('Error'))
    return sink.warn('Trivy could not scan an object of the cluster.', name);
  sink.cover();
  const resource = sink.noteResource(name, { type: 'CLOUD', parent: cluster });
  for (const result of workload.all('Results')) readResult(sink, resource, result);
}

function readValue(sink: Sink, json: JsonValue): void {
  const value = Fields.ofJson(json);
  sink.time(value.text('CreatedAt'));
  sink.facts.toolVersion ??= value.text('Trivy/Version') || null;
  if (value.text('ArtifactName')) noteArtifact(sink, json as JsonObject);
  if (!value.text('Target')) return;
  // Before version 0.20, a report is a bare list of results, where `image (system)` names an image.
  const [, image] = /^(.+) \(.+\)$/.exec(value.text('Target')) ?? [];
  const type = image ? 'CONTAINER_IMAGE' : 'OTHER';
  readResult(sink, sink.noteResource(image ?? value.text('Target'), { type }), value);
}

export const trivyJson: Format = {
  source: 'trivy',
  dialect: 'json',
  recognizes: (probe) =>
    probe.hasJsonKeys('ArtifactName', 'ArtifactType') ||
    probe.hasJsonKeys('ClusterName', 'Kind', 'Results') ||
    probe.hasJsonKeys('Target', 'VulnerabilityID', 'PkgName') ||
    (probe.hasJsonKeys('Target', 'Vulnerabilities') &&
      probe.hasOnlyJsonKeys('Target', 'Type', 'Vulnerabilities')),
  accepts: (probe) =>
    (probe.isEmptyList && !probe.isBlank) ||
    probe.hasJsonKeys('SchemaVersion') ||
    probe.hasJsonKeys('ClusterName'),
  read(sink, probe) {
    const workload = (json: JsonValue, report: JsonObject): void =>
      readWorkload(sink, json, report);
    // A tool that rewrote the file may have put the results before the name of what they are about.
    const early: JsonValue[] = [];
    function result(json: JsonValue, report: JsonObject): void {
      if (!('ArtifactName' in report && 'ArtifactType' in report)) early.push(json);
      else readResult(sink, noteArtifact(sink, report), Fields.ofJson(json));
    }
    function onValue(json: JsonValue): void {
      readValue(sink, json);
      for (const held of early.splice(0))
        readResult(sink, noteArtifact(sink, json as JsonObject), Fields.ofJson(held));
    }
    const isCluster = probe.hasJsonKeys('ClusterName');
    const lists: Record<string, typeof workload> = isCluster
      ? {
          Resources: workload,
          Findings: workload,
          Vulnerabilities: workload,
          Misconfigurations: workload,
        }
      : { Results: result };
    return refusingEarlyCut(sink, jsonReader(sink, probe.head, { lists, onValue }));
  },
};
