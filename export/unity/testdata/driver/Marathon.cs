using System;
using System.Collections.Generic;
using System.Json;
using System.Linq;
using UnityEngine;

namespace Surefoot
{
    // Repeats a run of the director, or plays an imported pack and measures what its camera shows.
    static class Marathon
    {
        public static JsonValue Direct(JsonValue run)
        {
            var director = new Director(JsonUtility.FromJson<DirectorFigures>(run["Director"].ToString()), Figures(run["Difficulties"]), run["Seed"]);
            return new JsonObject { ["Log"] = Program.Lines(Figures(run["Estimates"]).Select(estimate => director.Pick(estimate).ToString())) };
        }

        // A chunk's solids share its origin.
        static float Width(SurefootLevel chunk) =>
            chunk.GetComponentsInChildren<SurefootThing>().Where(t => t.kind == "solid").Max(t => t.GetComponent<PolygonCollider2D>().points.Max(p => p.x));

        static double[] Figures(JsonValue list) => ((JsonArray)list).Select(v => double.Parse(v.ToString(), System.Globalization.CultureInfo.InvariantCulture)).ToArray();

        // The bot plays so many chunks, with an estimate that swings over the whole range. With none to play, a person hops to the right until they have died twice or passed 8.
        public static void Play(SurefootEndless endless, int chunks, Func<string, Action> loop)
        {
            endless.transform.position = new Vector3(-7.3f, 2.1f, 0);
            SurefootEndlessBot bot = chunks > 0 ? endless.gameObject.AddComponent<SurefootEndlessBot>() : null;
            if (bot != null) endless.Estimate = () => 1 - Math.Abs(endless.Passed % 8 / 4f - 1);
            else Stubs.Outside.KeysDown.Add("RightArrow");
            int deaths = 0, most = 0, faults = 0;
            var seen = new HashSet<string>();
            Action frame = null;
            float furthest = 0, fastest = 0, width = 0;
            Vector3 middle = new Vector3(float.NaN, 0, 0);
            SurefootLevel last = null;
            endless.Laid += level =>
            {
                frame = null;
                width = Width(last = level);
                most = Math.Max(most, endless.GetComponentsInChildren<SurefootLevel>().Count(chunk => chunk.name.EndsWith("(Clone)")));
                level.Ended += outcome => { deaths++; middle.x = float.NaN; };
            };
            endless.Rebased += shift => { middle += (Vector3)shift; seen.Add(endless.Chunk.name); };
            loop("OnEnable")();
            for (int ticks = 0; (bot == null ? deaths < 2 && endless.Passed < 8 : endless.Passed < chunks && bot.Failure == null) && ticks < 2000 * (chunks + 8); ticks++)
            {
                if (bot == null && ticks % 45 == 0 && !Stubs.Outside.KeysDown.Remove("Space")) Stubs.Outside.KeysDown.Add("Space");
                (frame ?? (frame = loop("Update") + loop("FixedUpdate") + loop("LateUpdate")))();
                Vector3 view = Camera.main.transform.position, feet = endless.body.transform.position, move = view - middle;
                float scale = endless.Chunk.PixelsPerUnit, halfHeight = Camera.main.orthographicSize, halfWidth = halfHeight * Camera.main.aspect;
                Player player = endless.Chunk.Player;
                if (ticks > 1 && !float.IsNaN(middle.x)) fastest = Math.Max(fastest, Math.Max(Math.Abs(move.x), Math.Abs(move.y)) * scale * player.tick_rate);
                middle = view;
                furthest = Math.Max(furthest, Math.Abs(feet.x - endless.transform.position.x) * scale);
                if (Math.Abs(feet.x - view.x) + player.width / 2 / scale > halfWidth || feet.y < view.y - halfHeight || feet.y + player.height / scale > view.y + halfHeight) faults++;
                if (view.x + halfWidth > last.transform.position.x + width) faults++;
            }
            Stubs.Outside.KeysDown.Clear();
            Stubs.Outside.Log.Add(FormattableString.Invariant(
                $"passed {endless.Passed} different {seen.Count} deaths {deaths} skill {endless.Skill:0.00} held {most} furthest {furthest:0} camera {fastest:0.0} faults {faults}"));
        }
    }
}
