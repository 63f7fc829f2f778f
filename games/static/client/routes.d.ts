// Finds the body and the answer of a call in the schema, from its method and its path.

import type { paths } from "./openapi.js";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

type Fits<Path, Pattern> = Pattern extends `${infer Wanted}/${infer Patterns}`
  ? Path extends `${infer Segment}/${infer Segments}`
    ? Wanted extends Segment | `{${string}}`
      ? Fits<Segments, Patterns>
      : false
    : false
  : [Path, Pattern] extends ["" | `?${string}`, ""]
    ? true
    : false;

// A route that is spelled out, such as games/seek/, comes before games/{id}/.
type Route<Path extends string> = Path extends keyof paths
  ? Path
  : { [Pattern in keyof paths]: Fits<Path, Pattern> extends true ? Pattern : never }[keyof paths];

type Operation<M extends Method, P extends string> = NonNullable<
  paths[Route<`/api/v1/${P}`> & keyof paths][Lowercase<M>]
>;

type Json<Message> = Message extends { content: { "application/json": infer Body } } ? Body : unknown;

export type Answer<M extends Method, P extends string> =
  Operation<M, P> extends { responses: infer Responses }
    ? Json<Responses[keyof Responses & (200 | 201 | 202 | 204)]>
    : never;

export type Arguments<M extends Method, P extends string, Options> = [Operation<M, P>] extends [never]
  ? [noSuchRoute: never]
  : Operation<M, P> extends { requestBody: infer Body }
    ? [body: Json<Body>, options?: Options]
    : Operation<M, P> extends { requestBody?: infer Body }
      ? [body?: Json<NonNullable<Body>>, options?: Options]
      : never;
