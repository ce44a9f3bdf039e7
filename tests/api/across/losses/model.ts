import { expect } from 'vitest';

export const FIELD = 'technicalDescription';

interface Entry {
  kind: 'words' | 'image' | 'note' | 'comment' | 'remark' | 'result';
  token: string;
  /** The name of the issue that it was entered on. */
  issue: string;
  /** Its text has been written over, so the history may be all that has it. */
  isReplaced?: boolean;
}

/** What people have entered, and which issue has been merged into which. */
export class Model {
  entries: Entry[] = [];
  readonly mergedInto = new Map<string, string>();
  /** Undoing an import may take these merges back. */
  readonly mergedByRule = new Set<string>();
  /** By the name of the issue, once it is permanent. */
  readonly references = new Map<string, string>();
  /** The names of the earlier findings that an issue has been linked to. */
  readonly repeated = new Set<string>();
  /** The remarks that people have written in the testing log. */
  readonly logged: string[] = [];
  /** Issues may have assets that no import reports any more. */
  hasLeftovers = false;
  #count = 0;

  unique(stem: string) {
    return `${stem}-${++this.#count}-x`;
  }

  /** Gives a token that must never vanish. */
  enter(kind: Entry['kind'], issue: string) {
    const token = this.unique(kind);
    this.entries.push({ kind, token, issue });
    return token;
  }

  /** For what a person has taken away on purpose. */
  forget(token: string) {
    this.entries = this.entries.filter((entry) => entry.token !== token);
  }

  holderOf(issue: string): string {
    const next = this.mergedInto.get(issue);
    return next ? this.holderOf(next) : issue;
  }

  replaceText(issue: string) {
    for (const entry of this.entries) entry.isReplaced ||= this.holderOf(entry.issue) === issue;
  }

  /** Everything is on an issue that is in sight or can be restored, where a person would look. */
  async verify(issues, download: (address: string) => Promise<string>) {
    const merged = issues.filter(({ isMerged }) => isMerged).map(({ name }) => name);
    expect(merged.sort(), 'merged issues').toEqual([...this.mergedInto.keys()].sort());
    const standing = issues.filter(({ isMerged }) => !isMerged);
    const named = (name: string) => issues.find((issue) => issue.name === name);

    for (const [name, reference] of this.references)
      expect(named(name)?.reference, `the reference of ${name}`).toBe(reference);
    for (const { name, reference } of issues) if (reference) this.references.set(name, reference);
    expect(new Set(this.references.values()).size, 'references').toBe(this.references.size);

    const linked = new Set(standing.flatMap(({ predecessors }) => predecessors));
    expect([...linked].sort(), 'repeated findings').toEqual([...this.repeated].sort());

    for (const { kind, token, issue, isReplaced } of this.entries) {
      const holder = named(this.holderOf(issue));
      expect(holder, `the issue of ${token}`).toBeDefined();
      if (kind === 'note') expect(holder.notes).toContain(token);
      if (kind === 'comment') expect(holder.comments).toContain(token);
      if (kind === 'remark') {
        const remarks = standing.flatMap(({ assets }) => assets.map(({ remark }) => remark));
        expect(remarks).toContain(token);
      }
      if (kind === 'result') {
        const isIt = ({ evidence }) => evidence === token;
        const owner = standing.find(({ checks }) => checks.some(isIt));
        expect(owner, `the issue with ${token}`).toBeDefined();
        const { assetRef } = owner.checks.find(isIt);
        if (assetRef)
          expect(
            owner.assets.map(({ ref }) => ref),
            `the asset of ${token}`,
          ).toContain(assetRef);
      }
      if (kind === 'words' || kind === 'image') {
        const past = isReplaced ? named(issue).history.map(({ text }) => text) : [];
        const text = [holder.texts[FIELD], ...past].join('\n');
        expect(text, `the text of ${holder.name}`).toContain(token);
        const address = new RegExp(`!\\[${token}]\\((.*?)\\)`).exec(text)?.[1];
        if (kind === 'image' && !isReplaced && !holder.isDeleted)
          expect(await download(address!)).toBe(token);
      }
    }
  }
}
