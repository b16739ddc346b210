<?php try {
  yield;
} finally {}
