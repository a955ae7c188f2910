format: 1
title: Echo
checker: exact
