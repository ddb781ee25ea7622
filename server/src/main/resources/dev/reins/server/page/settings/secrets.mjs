// What is amiss with the secrets that the settings need.

import { html } from 'htm/preact';
import { useState } from 'preact/hooks';
import { act, call, messageOf } from '../link/call.mjs';
import { useStore } from '../state/store.mjs';
import { Button, Callout, Field, submitting } from '../ui/controls.mjs';
import { confirm, Dialog, openDialog } from '../ui/dialogs.mjs';
import { toast } from '../ui/toasts.mjs';
import { counted } from '../ui/words.mjs';
import { VERBATIM } from './fields.mjs';
import { credentials, settings } from './state.mjs';

/** @param {{plaintext: string[]}} props */
export function SecretNotices({ plaintext }) {
  const checked = useStore(credentials).result;
  if (!checked) return null;
  const { fault, missing } = checked;
  const move = async () => {
    const body = html`<p>The settings file then only refers to them. Your own copies of it keep the plain text.</p><pre class="quoted">${plaintext.join('\n')}</pre>`;
    if (!(await confirm({ title: 'Move these values to the keychain?', body, action: 'Move' }))) return;
    if (await act('settings.migrate', {})) toast('Moved to the keychain.', { tone: 'good' });
    await settings.load();
  };
  return html`${fault &&
    html`<${Callout}>
      <p>No keychain works on this machine, so secrets have to come from the environment.</p>
      <details>
        <summary>Why, and what to do</summary>
        <p>${fault}</p>
        <div class="actions"><${Button} small onClick=${() => credentials.load()}>Check again<//></div>
      </details>
    <//>`}
    ${missing.length > 0 &&
    html`<${Callout} tone="warning">
      ${missing.map(
        ({ key, secret, variable }) =>
          html`<div class="notice">
            <p><code>${key}</code> ${secret ? (fault ? 'needs the keychain.' : 'is missing from the keychain.') : `needs ${variable}, which is not set where Reins runs.`}</p>
            ${secret && !fault && html`<${Button} small label="Enter again: ${key}" onClick=${() => void openDialog((close) => html`<${Restore} field=${key} secret=${secret} close=${close} />`)}>Enter again<//>`}
          </div>`,
      )}
    <//>`}
    ${plaintext.length > 0 && !fault &&
    html`<${Callout}>
      <div class="notice">
        <p>The settings file holds ${counted(plaintext.length, 'value')} of a variable or header in plain text.</p>
        <${Button} small onClick=${move}>Move to the keychain<//>
      </div>
    <//>`}`;
}

/** @param {{field: string, secret: string, close: () => void}} props */
function Restore({ field, secret, close }) {
  const [value, setValue] = useState('');
  const [error, setError] = useState('');
  const save = async () => {
    try {
      await call('settings.restore', { secret, value });
      close();
    } catch (failure) {
      setError(messageOf(failure));
    }
    await credentials.load();
  };
  return html`<${Dialog} title="Enter the secret again" onClose=${close}>
    <form class="stack" onSubmit=${submitting(save)}>
      <${Field} label="Value for ${field}" type="password" required ...${VERBATIM} hint="It goes to the keychain as ${secret}." error=${error} value=${value} onValue=${setValue} />
      <div class="actions">
        <${Button} onClick=${() => close()}>Cancel<//>
        <${Button} kind="primary" type="submit">Save<//>
      </div>
    </form>
  <//>`;
}
