/** Reads the settings file, and stops the start with a short message if a setting is wrong. */
@NullMarked
package sluice.settings;

import org.jspecify.annotations.NullMarked;
