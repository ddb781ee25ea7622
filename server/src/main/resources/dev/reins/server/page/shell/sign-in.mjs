// What a browser sees until it is let in.

import { html } from 'htm/preact';
import { useState } from 'preact/hooks';
import { signIn } from '../link/credentials.mjs';
import { Button, Callout, Field, submitting } from '../ui/controls.mjs';

/** @param {{refusal: import('../link/credentials.mjs').Refusal}} props */
export function SignInScreen({ refusal: { reason, shared } }) {
  const [token, setToken] = useState('');
  const [error, setError] = useState('');
  const submit = () =>
    signIn({ token }).then(
      (refusal) => setError(refusal?.reason ?? ''),
      () => setError('Reins cannot be reached. Try again once it is back.'),
    );
  return html`<main>
    <div class="page">
      <form class="start" onSubmit=${submitting(submit)}>
        <div>
          <h2>This browser is not signed in to Reins</h2>
          <p class="lead">
            ${shared
              ? html`Open the whole link that <code>/share</code> printed. A link works until that sharing stops.`
              : html`Run <code>reins app</code> on the hub's machine, or paste the hub's token here.${' '}
                  <code>reins serve</code> says where it is kept.`}
          </p>
        </div>
        ${reason && html`<${Callout} tone="warning">${reason}<//>`}
        <${Field}
          label="Token"
          hint=${shared ? 'It is the part of the link after "token=".' : null}
          type="password"
          required
          autofocus
          value=${token}
          error=${error}
          onValue=${setToken}
        />
        <div class="actions leading"><${Button} kind="primary" type="submit">Open<//></div>
      </form>
    </div>
  </main>`;
}
