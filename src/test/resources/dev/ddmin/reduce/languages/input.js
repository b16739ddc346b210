'use strict';
const cache = {};

function key(user, page) {
  return `${user.id}:${page}`;
}

async function load(user, page = 1) {
  try {
    cache[key(user, page)] ??= await fetch(`/users/${user.id}`, { retries: 3 });
  } catch (error) {
    console.log(/time(d )?out/.test(error.message) ? 'slow' : error);
  }
  return cache[key(user, page)];
}
