// The sections that hold plain fields. Their lists are saved at once, and the rest by the bar.

import { html } from 'htm/preact';
import { Callout } from '../ui/controls.mjs';
import { Helper, Mode, Reviewer } from './side-agents.mjs';
import { itemsOf } from './draft.mjs';
import { Group, Switch } from './fields.mjs';
import { Folders } from './folders.mjs';
import { SectionForm } from './forms.mjs';
import { Rules } from './rules.mjs';
import { SandboxFields } from './sandbox.mjs';
import { trySaving } from './state.mjs';

/** @import { Draft, Items } from './draft.mjs' */
/** @import { Settings } from './types.mjs' */

/** @typedef {{settings: Settings, draft: Draft}} Props */

/**
 * @param {Draft} draft
 * @param {string} id
 * @returns {Items<any>}
 */
const savedAtOnce = (draft, id) => ({
  ...itemsOf(draft, id),
  change: ({ add, remove }) => trySaving('general', draft.entry, { [id]: { add: add ? [add] : [], remove: remove ? [remove] : [] } }),
});

/** @param {Props} props */
export const Access = ({ draft }) =>
  html`<${SectionForm} draft=${draft}>
    <${Group} title="What Reins does for an agent" hint="Most agents also use the disk themselves. Only the sandbox binds that.">
      <div class="setting-rows">
        <${Switch} draft=${draft} id="serve.read_files" usual label="Read files" hint="Inside the workspace and the additional directories." />
        <${Switch} draft=${draft} id="serve.write_files" usual label="Write files" hint="Each write is subject to your permissions." />
        <${Switch} draft=${draft} id="serve.terminals" usual label="Run terminals" hint="Each command is subject to your permissions." />
      </div>
    <//>
    <${Folders} list=${savedAtOnce(draft, 'additional_directories')} hint="Every session may use these beside its workspace." />
  <//>`;

/** @param {Props} props */
export const Permissions = ({ settings, draft }) =>
  html`<${SectionForm} draft=${draft}>
    <${Group} title="Approval mode" hint="What a new session grants without asking. A live one keeps its mode.">
      ${settings.hubMode && html`<${Callout}><p>This hub was started with <code>--approve ${settings.hubMode}</code>, which wins for its sessions.</p><//>`}
      <${Mode} draft=${draft} />
    <//>
    <${Rules} list=${savedAtOnce(draft, 'permissions.rules')} hint="Deny comes before ask, and ask before allow. A change holds at once, in live sessions too." />
  <//>`;

/** @param {Props} props */
export const SandboxSection = ({ draft }) => html`<${SectionForm} draft=${draft}><${SandboxFields} draft=${draft} listOf=${savedAtOnce} /><//>`;

/** @param {Props} props */
export const ReviewerSection = ({ draft }) => html`<${SectionForm} draft=${draft}><${Reviewer} draft=${draft} at="permissions.review_agent" /><//>`;

/** @param {Props} props */
export const HelperSection = ({ draft }) => html`<${SectionForm} draft=${draft}><${Helper} draft=${draft} /><//>`;
