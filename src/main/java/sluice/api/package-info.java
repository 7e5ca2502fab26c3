/**
 * The HTTP interface: resources, request bodies, problem responses, and the checks that every
 * request passes. Parameters, options and examples are described in {@code META-INF/openapi.yaml}.
 */
@NullMarked
package sluice.api;

import org.jspecify.annotations.NullMarked;
