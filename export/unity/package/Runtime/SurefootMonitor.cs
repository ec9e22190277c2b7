using System;
using UnityEngine;

namespace Surefoot
{
    /// <summary>
    /// Checks the proof's assumptions against the level's body, and each tick's motion against
    /// the model. It reports the first departure, and then waits until it is enabled again.
    /// </summary>
    [RequireComponent(typeof(SurefootLevel))]
    [DisallowMultipleComponent]
    public sealed class SurefootMonitor : MonoBehaviour
    {
        /// <summary>Raised with <see cref="Departure"/>.</summary>
        public event Action<string> Departed;

        SurefootLevel level;
        Watcher watcher;
        Run watched;
        BoxCollider2D box;

        /// <summary>The first departure, beginning with its cause, or null. It is also logged as a warning.</summary>
        public string Departure { get; private set; }

        void OnEnable()
        {
            level = GetComponent<SurefootLevel>();
            level.Moved += Check;
            level.Restarted += Begin;
            watched = null;
            Departure = null;
        }

        void OnDisable()
        {
            level.Moved -= Check;
            level.Restarted -= Begin;
        }

        void Begin(Sighting body)
        {
            watched = level.Run;
            box = level.body.GetComponentInChildren<BoxCollider2D>();
            watcher = new Watcher(watched, body, level.body.Held);
        }

        void Check(Sighting body)
        {
            if (Departure != null) return;
            if (watched == level.Run) Departure = CheckSetup() ?? watcher.Check(level.body.Held, body);
            else if (body.Grounded) Begin(body);
            if (Departure == null) return;
            Debug.LogWarning($"Surefoot: the proof of {name} does not cover this game: {Departure}", this);
            Departed?.Invoke(Departure);
        }

        string CheckSetup()
        {
            if (box == null) return "size: the body has no BoxCollider2D, and the proof is about a box";
            Vector3 size = level.transform.InverseTransformVector(box.transform.TransformVector(box.size));
            bool dynamic = box.attachedRigidbody != null && box.attachedRigidbody.bodyType == RigidbodyType2D.Dynamic;
            // A sprite is often turned round by a negative scale.
            double width = (Math.Abs(size.x) + 2 * box.edgeRadius) * level.PixelsPerUnit, height = (Math.Abs(size.y) + 2 * box.edgeRadius) * level.PixelsPerUnit;
            return Watcher.CheckSetup(level.World.File, Time.fixedDeltaTime, width, height, dynamic, box.friction);
        }
    }
}
