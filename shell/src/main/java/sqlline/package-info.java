/** One class in SQLLine's own package, for the members that it does not make public. */
package sqlline;
