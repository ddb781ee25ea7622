import { html, render } from 'htm/preact';
import { onSignIn, signIn, takeCode } from './link/credentials.mjs';
import { connect } from './link/view.mjs';
import { App } from './shell/app.mjs';
import { watchForNews } from './shell/news.mjs';
import { SignInScreen } from './shell/sign-in.mjs';

// If Reins does not answer, the page says so and keeps trying.
const refusal = await signIn({ code: takeCode() }).catch(() => undefined);
if (refusal) {
  render(html`<${SignInScreen} refusal=${refusal} />`, document.body);
  await new Promise((resolve) => onSignIn(() => resolve(undefined)));
}
connect();
watchForNews();
render(html`<${App} />`, document.body);
