/** Values that are kept out of the settings file: in the keychain, the environment or a .env file. */
@NullMarked
package dev.reins.store.secrets;

import org.jspecify.annotations.NullMarked;
