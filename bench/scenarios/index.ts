// Every scenario: its work, its entries and its targets. The targets are set for two cores.
import type { Scenario } from "../entry.js";
import { longScenarios } from "./long.js";
import { peerScenarios } from "./peers.js";
import { scaling } from "./scaling.js";
import { serviceScenarios } from "./service.js";

export const scenarios: Record<string, Scenario> = { ...longScenarios, ...peerScenarios, ...serviceScenarios, scaling };
